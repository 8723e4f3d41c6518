import type { EditedTile, Tile } from "@plaza/sdk";
import { Container, Sprite } from "pixi.js";
import { surfaceOf } from "../../data/edits.ts";
import { furniture, type Piece, pieceNamed, surfaces } from "../../data/furniture.ts";
import { type Box, contains, grow } from "../../data/geometry.ts";
import type { Place } from "../../data/place.ts";
import type { Layer } from "../map/layer.ts";
import { aboveMap, type MapView } from "../map/map_view.ts";
import { SpritePool } from "../sprite_pool.ts";
import type { Textures } from "./textures.ts";

const { frame, anchor, views } = furniture;

/** What builders have put on the map: furniture, walls and terrain. */
export class Furnishing implements Layer {
  readonly #flat: SpritePool;
  readonly #standing: SpritePool;
  readonly #preview: Sprite;
  readonly #textures: Textures;
  readonly #place: Place;
  readonly #surfaces: typeof surfaces;
  readonly #edits: () => Iterable<EditedTile>;

  constructor(map: MapView, textures: Textures, place: Place, edits: () => Iterable<EditedTile>) {
    this.#flat = new SpritePool(map.ground.addChild(new Container()));
    this.#standing = new SpritePool(map.sorted);
    this.#preview = map.sorted.addChild(new Sprite({ alpha: 0.65, visible: false }));
    this.#textures = textures;
    this.#place = place;
    this.#edits = edits;
    // Pale stone would hardly show on the floor of a map without art.
    this.#surfaces = map.plain
      ? { ...surfaces, wall: { ...surfaces.wall, tint: "#66799f" } }
      : surfaces;
  }

  paint(box: Box): void {
    const reach = grow(box, frame.height * this.#place.artScale);
    const shown: [Piece, Tile][] = [];
    for (const edit of this.#edits()) {
      if (!contains(reach, this.#place.projection.toPixels(...edit.at))) continue;
      const surface = surfaceOf(edit);
      // Furniture that we have no picture of must still show that it is in the way.
      const thing =
        pieceNamed(edit.furniture) ?? (edit.furniture && edit.blocked && this.#surfaces.wall);
      if (surface) shown.push([this.#surfaces[surface], edit.at]);
      if (thing) shown.push([thing, edit.at]);
    }
    for (const pool of [this.#flat, this.#standing]) {
      pool.repaint((take) => {
        for (const [piece, tile] of shown) {
          if (piece.flat === (pool === this.#flat)) this.#put(take(), piece, tile);
        }
      });
    }
  }

  /** Shows faintly what a click would put down. */
  preview(slug?: string, tile?: Tile): void {
    const piece = pieceNamed(slug);
    this.#preview.visible = Boolean(piece && tile);
    if (piece && tile) this.#put(this.#preview, piece, tile);
  }

  #put(sprite: Sprite, { at: [x = 0, y = 0], tint = "#fff", flat }: Piece, tile: Tile): void {
    const { projection } = this.#place;
    const { sheet, tileWidth } = views[projection.orientation];
    const centre = projection.toPixels(...tile);
    sprite.texture = this.#textures.frame(sheet, { x, y });
    sprite.tint = tint;
    sprite.pivot.copyFrom(anchor);
    sprite.scale.set(projection.tileWidth / tileWidth);
    sprite.position.copyFrom(centre);
    if (!flat) sprite.zIndex = centre.y + aboveMap.furniture;
  }
}
