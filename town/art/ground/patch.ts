/** The shape of one tile of a patch of terrain, which rounds off wherever the patch ends. */

import { nth } from "../draw/random.ts";
import { type Point, range } from "../draw/svg.ts";

/** Clockwise from north, as Tiled counts. Bit n of `joins` says that neighbour n is alike. */
const neighbours: Point[] = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

export const surrounded = 255;

const has = (joins: number, side: number) => ((joins >> (side % 8)) & 1) === 1;

/** A corner matters only between two joined sides. */
function simplified(joins: number): number {
  const counts = (side: number) => side % 2 === 0 || (has(joins, side - 1) && has(joins, side + 1));
  return range(8).reduce((kept, side) => (counts(side) ? kept : kept & ~(1 << side)), joins);
}

/** The 47 ways in which a tile can join its neighbours. */
export const allJoins = [...new Set(range(256).map(simplified))];

export function joinsAt([x, y]: Point, alike: (tile: Point) => boolean): number {
  const bits = neighbours.map(([dx, dy], side) => (alike([x + dx, y + dy]) ? 1 << side : 0));
  return simplified(bits.reduce((sum, bit) => sum + bit));
}

const steps = range(11).map((step) => step / 10);
const beyond = 1.5;

/** The rim's course through the north-east quarter, clockwise. */
function quarter(north: boolean, corner: boolean, east: boolean, inset: number): Point[] {
  const rim = 0.5 - inset;
  const arc = (point: (sine: number, cosine: number) => Point) =>
    steps.map((step) => point(Math.sin((step * Math.PI) / 2), Math.cos((step * Math.PI) / 2)));
  const straight = range(31).map((step) => (step / 30) * beyond);
  if (corner) return [[beyond, -beyond]];
  if (north && east) {
    const bend = arc((sine, cosine) => [0.5 - inset * cosine, inset * sine - 0.5]);
    return [[rim, -beyond], ...bend, [beyond, -rim]];
  }
  if (north) return straight.map((along) => [rim, along - beyond]);
  if (east) return straight.map((along) => [along, -rim]);
  return arc((sine, cosine) => [rim * sine, -rim * cosine]);
}

/** The rim, `inset` from the tile's edge. Its `ripple` repeats each tile, so neighbours meet. */
export function rimOf(joins: number, inset: number, ripple = 0): Point[] {
  const wave = (along: number) =>
    ripple * (Math.sin(along * 2 * Math.PI) + 0.5 * Math.sin(along * 6 * Math.PI));
  return range(4).flatMap((turn) => {
    const side = turn * 2;
    const [cosine, sine] = nth(neighbours, side + 2);
    return quarter(has(joins, side), has(joins, side + 1), has(joins, side + 2), inset)
      .map(([x, y]): Point => [x * cosine - y * sine, x * sine + y * cosine])
      .map(([x, y]): Point => [x + wave(y), y + wave(x)]);
  });
}
