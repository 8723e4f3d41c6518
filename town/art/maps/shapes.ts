/** Sets of tiles. */

import { type Point, range } from "../draw/svg.ts";

/** Both corners are included. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

export const block = (...[left, top, right, bottom]: Box): Point[] =>
  range(bottom - top + 1).flatMap((y) =>
    range(right - left + 1).map((x): Point => [left + x, top + y]),
  );

/** The oval that fills this box. */
export function oval(...box: Box): Point[] {
  const [left, top, right, bottom] = box;
  const share = (at: number, from: number, to: number) => (2 * at - from - to) / (to - from + 1);
  return block(...box).filter(
    ([x, y]) => Math.hypot(share(x, left, right), share(y, top, bottom)) <= 1.03,
  );
}

export function among(tiles: readonly Point[]): (tile: Point) => boolean {
  const keys = new Set(tiles.map(String));
  return (tile) => keys.has(String(tile));
}

export function without(tiles: readonly Point[], holes: readonly Point[]): Point[] {
  const isHole = among(holes);
  return tiles.filter((tile) => !isHole(tile));
}

/** Reads tiles written as "3,4 5,6". */
export const at = (list: string): Point[] =>
  list.split(" ").map((pair) => [Number.parseInt(pair, 10), Number(pair.split(",")[1])]);
