import { Container } from "pixi.js";
import type { MapFiles } from "../../data/download.ts";
import { type Box, encloses, grow } from "../../data/geometry.ts";
import { Projection } from "../../data/projection.ts";
import type { SceneLayer } from "../../data/scene.generated.ts";
import { Terrain } from "../../data/terrain.ts";
import { atOnce } from "../chore.ts";
import { Atlas } from "./atlas.ts";
import { cellLayer } from "./cell_layer.ts";
import { imageLayer } from "./image_layer.ts";
import type { Layer, LayerContext } from "./layer.ts";
import { PlainGround } from "./plain_ground.ts";
import { PlainTiles } from "./plain_tiles.ts";
import { spriteLayer } from "./sprite_layer.ts";
import { TileAnimations } from "./tile_animations.ts";

/** Added to a depth, these put a thing before the map's own things of that depth. */
export const aboveMap = { furniture: 0.05, player: 0.1 };
const layerStep = 1e-5;
const thingStep = 1e-10;

/** Draws a map, in the map's own pixels. Only the part around the view has sprites. */
export class MapView {
  readonly root = new Container({ isRenderGroup: true });
  /** For marks on the ground: above the floor, and below all that stands on it. */
  readonly ground = new Container({ isRenderGroup: true });
  /** For all that stands on the floor. A child's `zIndex` is its depth. */
  readonly sorted = new Container({ isRenderGroup: true, sortableChildren: true });
  readonly projection: Projection;
  readonly terrain: Terrain;
  /** Without art, the whole map can be on screen at no cost. */
  readonly plain: boolean;
  readonly background: string;
  readonly #atlas: Atlas;
  readonly #animations: TileAnimations;
  readonly #layers: Layer[] = [];
  #painted?: Box;

  constructor(files: MapFiles, atlas = atOnce(Atlas.of(files))) {
    const { scene, images } = files;
    const projection = new Projection(scene);
    this.projection = projection;
    this.terrain = new Terrain(scene);
    this.plain = scene.layers.length === 0 || !images.some(Boolean);
    this.background = scene.background ?? "#273043";
    this.#atlas = atlas;
    this.#animations = new TileAnimations(scene.tiles);

    const under = new Container({ isRenderGroup: true });
    const over = new Container({ isRenderGroup: true });
    this.root.addChild(under, this.ground, this.sorted, over);
    if (this.plain) {
      under.addChild(new PlainGround(projection, this.terrain));
      return;
    }

    const plainTiles = new PlainTiles(projection, this.terrain);
    this.#layers = scene.layers.map((layer, number) => {
      const sorted = layer.plane === "sorted";
      return layerOf(layer, {
        scene,
        projection,
        plainTiles,
        atlas: this.#atlas,
        animations: this.#animations,
        parent: sorted
          ? this.sorted
          : (layer.plane === "under" ? under : over).addChild(new Container()),
        sort(thing, depth, index) {
          if (sorted) thing.zIndex = depth + number * layerStep + index * thingStep;
        },
      });
    });
  }

  /** Adds a layer of the caller's own, to be painted along with the map's. */
  add(layer: Layer): void {
    this.#layers.push(layer);
    this.#painted = undefined;
  }

  /** For a layer whose content has changed. */
  repaint(layer: Layer): void {
    if (this.#painted) layer.paint(this.#painted);
  }

  /** Makes `view` ready to render. Returns the milliseconds until an animated tile changes. */
  show(view: Box, timeMs: number): number {
    const painted = this.#painted;
    if (!painted || !encloses(painted, view) || painted.width > 3 * view.width + view.height) {
      // The margin lets the camera travel a while before the next painting.
      this.#painted = grow(view, Math.min(view.width, view.height) / 5);
      this.#animations.clear();
      for (const layer of this.#layers) layer.paint(this.#painted);
    }
    return this.#animations.advance(timeMs);
  }

  destroy(): void {
    this.root.destroy({ children: true });
    this.#atlas.destroy();
  }
}

function layerOf(layer: SceneLayer, context: LayerContext): Layer {
  switch (layer.kind) {
    case "cells":
      return cellLayer(layer, context);
    case "sprites":
      return spriteLayer(layer, context);
    case "image":
      return imageLayer(layer, context);
  }
}
