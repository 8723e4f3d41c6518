import type { EditedTile, Tile } from "@plaza/sdk";

/** One entry of `PATCH …/tiles`. A null gives that value back to the map. */
export interface TileChange {
  at: Tile;
  blocked?: boolean | null;
  cost?: number | null;
  furniture?: string | null;
}

const bare = { blocked: null, cost: null, furniture: null };

/** What can be painted by dragging. */
export const brushes = {
  wall: { ...bare, blocked: true },
  floor: { ...bare, blocked: false, cost: 1 },
  road: { ...bare, blocked: false, cost: 0.5 },
  rough: { ...bare, blocked: false, cost: 3 },
  erase: bare,
} satisfies Record<string, Omit<TileChange, "at">>;

export type Brush = keyof typeof brushes;
export type Surface = Exclude<Brush, "erase">;

/** What an edited tile is drawn as, beneath any furniture. Edits may come from other programs. */
export function surfaceOf({ blocked, cost, furniture, factor }: EditedTile): Surface | undefined {
  if (blocked && !furniture) return "wall";
  if (cost === undefined) return blocked === false ? "floor" : undefined;
  if (factor === 0 && !furniture) return undefined;
  if (cost === 1) return "floor";
  return cost < 1 ? "road" : "rough";
}

/** What a brush does to a tile. Furniture stays: ground goes under it, and a wall goes round it. */
export function painting(brush: Brush, at: Tile, edit?: EditedTile): TileChange[] {
  if (brush === "erase" || !edit?.furniture) return [{ at, ...brushes[brush] }];
  return brush === "wall" ? [] : [{ at, cost: brushes[brush].cost }];
}

/** Whether two states of one tile have the same edits. */
export function sameEdits(a?: EditedTile, b?: EditedTile): boolean {
  return a?.blocked === b?.blocked && a?.cost === b?.cost && a?.furniture === b?.furniture;
}

/** The change that makes a tile as it is now. */
export function restoring(at: Tile, edit?: EditedTile): TileChange {
  const { blocked = null, cost = null, furniture = null } = edit ?? {};
  return { at, blocked, cost, furniture };
}

/** The tiles of a straight stroke, after `from`. They share edges, so a wall has no gaps. */
export function strokeBetween(from: Tile, to: Tile): Tile[] {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const tiles: Tile[] = [];
  for (let x = 0, y = 0; x < Math.abs(dx) || y < Math.abs(dy); ) {
    if ((x + 0.5) * Math.abs(dy) < (y + 0.5) * Math.abs(dx)) x++;
    else y++;
    tiles.push([from[0] + x * Math.sign(dx), from[1] + y * Math.sign(dy)]);
  }
  return tiles;
}
