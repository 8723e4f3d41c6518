import type { EditedTile, Room, Tile } from "@plaza/sdk";
import { Container, Sprite, Texture } from "pixi.js";
import { surfaceOf } from "../../data/edits.ts";
import { furniture, type Piece, pieceNamed, surfaces } from "../../data/furniture.ts";
import { type Box, contains, grow, type Point } from "../../data/geometry.ts";
import type { RoomMap } from "../../data/room_map.ts";
import type { Layer } from "../map/layer.ts";
import { aboveMap, type MapView } from "../map/map_view.ts";
import { SpritePool } from "../sprite_pool.ts";
import type { FurnitureSheets } from "./furniture_sheets.ts";

const { frame, anchor, views } = furniture;

/** What builders have put on the map: furniture, walls and terrain. */
export class EditLayer implements Layer {
  readonly #flat: SpritePool;
  readonly #standing: SpritePool;
  readonly #preview: Sprite;
  readonly #sheets: FurnitureSheets;
  readonly #roomMap: RoomMap;
  readonly #surfaces: typeof surfaces;
  readonly #room: () => Room;

  constructor(map: MapView, sheets: FurnitureSheets, roomMap: RoomMap, room: () => Room) {
    this.#flat = new SpritePool(map.ground.addChild(new Container()));
    this.#standing = new SpritePool(map.sorted);
    this.#preview = map.sorted.addChild(new Sprite({ alpha: 0.65, visible: false }));
    this.#sheets = sheets;
    this.#roomMap = roomMap;
    this.#room = room;
    // Pale stone would hardly show on the floor of a map without art.
    this.#surfaces = map.plain
      ? { ...surfaces, wall: { ...surfaces.wall, tint: "#66799f" } }
      : surfaces;
  }

  paint(box: Box): void {
    const reach = grow(box, frame.height * this.#roomMap.artScale);
    const shown: [Piece, Tile][] = [];
    for (const edit of this.#room().edits()) {
      if (!contains(reach, this.#roomMap.projection.toPixels(...edit.at))) continue;
      for (const piece of this.#piecesOf(edit)) shown.push([piece, edit.at]);
    }
    for (const pool of [this.#flat, this.#standing]) {
      pool.repaint((take) => {
        for (const [piece, tile] of shown) {
          if (piece.flat === (pool === this.#flat)) this.#put(take(), piece, tile);
        }
      });
    }
  }

  /** The tile of the frontmost upright piece whose picture covers this pixel of the map. */
  pieceAt(pixel: Point): Tile | undefined {
    const { projection } = this.#roomMap;
    const { sheet, tileWidth } = views[projection.orientation];
    const scale = projection.tileWidth / tileWidth;
    const hits: { tile: Tile; depth: number }[] = [];
    const around = grow({ ...pixel, width: 0, height: 0 }, frame.height * scale);
    projection.eachTileIn(around, "right-down", (...tile) => {
      const edit = this.#room().editAt(tile);
      const centre = projection.toPixels(...tile);
      const x = (pixel.x - centre.x) / scale + anchor.x;
      const y = (pixel.y - centre.y) / scale + anchor.y;
      if (!edit || !contains({ x: 0, y: 0, ...frame }, { x, y })) return;
      const covers = ({ at: [left = 0, top = 0], flat }: Piece) =>
        !flat && this.#sheets.texturesOf(sheet)?.isOpaque(sheet, { x: left + x, y: top + y });
      if (this.#piecesOf(edit).some(covers)) hits.push({ tile, depth: centre.y });
    });
    return hits.sort((a, b) => b.depth - a.depth)[0]?.tile;
  }

  /** Shows faintly what a click would put down. */
  preview(slug?: string, tile?: Tile): void {
    const piece = pieceNamed(slug);
    this.#preview.visible = Boolean(piece && tile);
    if (piece && tile) this.#put(this.#preview, piece, tile);
  }

  /** From the ground up. */
  #piecesOf(edit: EditedTile): Piece[] {
    const surface = surfaceOf(edit);
    // Furniture that we have no picture of must still show that it is in the way.
    const thing =
      pieceNamed(edit.furniture) ?? (edit.furniture && edit.blocked && this.#surfaces.wall);
    return [surface && this.#surfaces[surface], thing].flatMap((piece) => piece || []);
  }

  #put(sprite: Sprite, { at: [x = 0, y = 0], tint = "#fff", flat }: Piece, tile: Tile): void {
    const { projection } = this.#roomMap;
    const { sheet, tileWidth } = views[projection.orientation];
    const centre = projection.toPixels(...tile);
    sprite.texture = this.#sheets.texturesOf(sheet)?.frame(sheet, { x, y }) ?? Texture.EMPTY;
    sprite.tint = tint;
    sprite.pivot.copyFrom(anchor);
    sprite.scale.set(projection.tileWidth / tileWidth);
    sprite.position.copyFrom(centre);
    if (!flat) sprite.zIndex = centre.y + aboveMap.furniture;
  }
}
