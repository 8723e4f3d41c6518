import type { Point } from "../draw/svg.ts";
import type { Frames } from "../tiled/tileset.ts";

export type Facing = "north" | "east" | "south" | "west";

/** Something that stands on the map. Its picture's origin is the centre of its footprint. */
export interface Thing {
  picture: Frames;
  /** The footprint in tiles, 1 by 1 if absent. */
  size?: Point;
  /** People walk through it. Otherwise it blocks, unless it is a seat. */
  open?: true;
  seat?: true;
}
