import { clipped, moved, opaqueParts, type Point, range, rect } from "../draw/svg.ts";
import { iso, tile } from "../draw/view.ts";
import type { Thing } from "../things/thing.ts";

/** Strips overlap by this many pixels, so that no seam shows. Shadows don't, or they would double. */
const overlap = 2;
const far = 1000;

export interface Strip {
  /** Counted from the footprint's back corner. */
  at: Point;
  frames: string[];
}

/**
 * Cuts a thing into upright strips, one for each tile on the two front edges of its footprint.
 * Each strip is sorted by its own tile, so people pass properly before and behind the whole.
 */
export function strips({ picture, size: [width, height] = [1, 1] }: Thing): Strip[] {
  const leftEdge = range(width).map((x): Point => [x, height - 1]);
  const rightEdge = range(height - 1).map((step): Point => [width - 1, height - 2 - step]);
  const half = tile.width / 2;
  return [...leftEdge, ...rightEdge].map(([x, y], index, all) => {
    const from = index === 0 ? -far : y === height - 1 ? -half : 0;
    const to = index === all.length - 1 ? far : x === width - 1 ? half : 0;
    const centre = iso.at((width - 1) / 2 - x, (height - 1) / 2 - y);
    const column = (left: number, right: number) =>
      rect(left, -far, right - left, 2 * far, "#000000");
    const margins = column(from - overlap, from) + column(to, to + overlap);
    const cut = (whole: string) =>
      clipped(column(from, to), whole) + clipped(margins, opaqueParts(whole));
    const frames = [picture]
      .flat()
      .map((frame) => (all.length > 1 ? cut(moved(centre, frame)) : frame));
    return { at: [x, y], frames };
  });
}
