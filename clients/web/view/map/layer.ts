import type { Container } from "pixi.js";
import type { Box } from "../../data/geometry.ts";
import type { Projection } from "../../data/projection.ts";
import type { Scene } from "../../data/scene.generated.ts";
import type { Atlas } from "./atlas.ts";
import type { PlainTiles } from "./plain_tiles.ts";
import type { TileAnimations } from "./tile_animations.ts";

/** One layer of the map on screen. */
export interface Layer {
  /** Shows at least what lies in `box`, in the map's pixels, and little else. */
  paint(box: Box): void;
}

/** What a layer is drawn with. */
export interface LayerContext {
  scene: Scene;
  projection: Projection;
  atlas: Atlas;
  plainTiles: PlainTiles;
  animations: TileAnimations;
  parent: Container;
  /** Sorts the layer's `index`th thing by its depth, if the layer is sorted at all. */
  sort(thing: Container, depth: number, index: number): void;
}
