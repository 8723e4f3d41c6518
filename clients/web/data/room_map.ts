import type { Tile } from "@plaza/sdk";
import type { MapFiles } from "./download.ts";
import type { Point } from "./geometry.ts";
import { avatars } from "./looks.ts";
import { Projection } from "./projection.ts";
import { Terrain } from "./terrain.ts";

// About how far above its tile each is drawn, in the pixels of the client's own art.
const seatRise = 26;
const doorwayRises = [16, 32, 48, 64, 80, 96, 112, 128];

/** A room's map, as the game looks things up in it. */
export class RoomMap {
  readonly room: string;
  readonly files: MapFiles;
  readonly projection: Projection;
  readonly terrain: Terrain;
  /** The map's pixels for one pixel of an avatar or of furniture. */
  readonly artScale: number;
  readonly #doors: Set<string>;
  readonly #seats: Set<string>;
  readonly #quiet: Set<string>;

  constructor(room: string, files: MapFiles) {
    const { scene } = files;
    const keysOf = (tiles: Tile[]) => new Set(tiles.map(String));
    this.room = room;
    this.files = files;
    this.projection = new Projection(scene);
    this.terrain = new Terrain(scene);
    this.artScale = scene.tile_width / avatars.tileWidth[scene.orientation];
    this.#doors = keysOf(scene.doors.flatMap(({ tiles }) => tiles));
    this.#seats = keysOf(scene.seats.map(({ tile }) => tile));
    this.#quiet = keysOf(scene.quiet_areas.flatMap(({ tiles }) => tiles));
  }

  isDoor(tile: Tile): boolean {
    return this.#doors.has(String(tile));
  }

  isSeat(tile: Tile): boolean {
    return this.#seats.has(String(tile));
  }

  isQuiet(tile: Tile): boolean {
    return this.#quiet.has(String(tile));
  }

  /** The tile meant by a click on this pixel. The picture of a seat or doorway counts as its tile. */
  goalAt(pixel: Point): Tile {
    const { projection, terrain, artScale } = this;
    const under = projection.tileAt(pixel);
    const below = (rise: number) => projection.tileAt({ x: pixel.x, y: pixel.y + rise * artScale });
    if (this.isSeat(under) || this.isDoor(under)) return under;
    if (this.isSeat(below(seatRise))) return below(seatRise);
    const upright = projection.orientation === "isometric" && terrain.factor(...under) === 0;
    return (upright && doorwayRises.map(below).find((tile) => this.isDoor(tile))) || under;
  }
}
