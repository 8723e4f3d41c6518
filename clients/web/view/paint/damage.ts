import { type Box, encloses, intersection } from "../../data/geometry.ts";

/** Something on screen. `key` stands for all that makes it look as it does, its place included. */
export interface Keyed {
  box: Box;
  key: number;
}

const cellSize = 32;

/** Mixes a whole number into a key. The order matters. */
export function mix(key: number, value: number): number {
  const mixed = Math.imul(key ^ value, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) + 1;
}

/** `box`, grown to whole cells. Whatever touches this must be among the things compared. */
export function wholeCells({ x, y, width, height }: Box): Box {
  const down = (value: number) => Math.floor(value / cellSize) * cellSize;
  const [left, top] = [down(x), down(y)];
  return { x: left, y: top, width: -down(-x - width) - left, height: -down(-y - height) - top };
}

/** A frame, boiled down to a key for each cell of a grid that is fixed to the map. */
export class Fingerprint {
  readonly view: Box;
  readonly #area: Box;
  readonly #keys: Int32Array;

  /** `things` come in the order of painting. */
  constructor(view: Box, things: Keyed[]) {
    this.view = view;
    this.#area = wholeCells(view);
    this.#keys = new Int32Array((this.#area.width * this.#area.height) / cellSize ** 2);
    for (const { box, key } of things) {
      const { x, y, width, height } = wholeCells(intersection(box, this.#area));
      for (let top = y; top < y + height; top += cellSize) {
        const first = this.#indexOf(x, top);
        for (let at = first; at < first + width / cellSize; at++) {
          this.#keys[at] = mix(this.#keys[at] ?? 0, key);
        }
      }
    }
  }

  /** Boxes that cover all of the view that `earlier` didn't show, or showed otherwise. */
  damageSince(earlier: Fingerprint): Box[] {
    const { x, y, width, height } = this.#area;
    const boxes: Box[] = [];
    for (let top = y; top < y + height; top += cellSize) {
      for (let left = x; left < x + width; left += cellSize) {
        const run = { x: left, y: top, width: 0, height: cellSize };
        for (; left < x + width && this.#differs(earlier, left, top); left += cellSize) {
          run.width += cellSize;
        }
        if (run.width === 0) continue;
        const above = boxes.find(
          (box) => box.x === run.x && box.width === run.width && box.y + box.height === top,
        );
        if (above) above.height += cellSize;
        else boxes.push(run);
      }
    }
    return boxes.map((box) => intersection(box, this.view));
  }

  #differs(earlier: Fingerprint, x: number, y: number): boolean {
    const shown = intersection({ x, y, width: cellSize, height: cellSize }, this.view);
    if (!encloses(earlier.view, shown)) return true;
    return this.#keys[this.#indexOf(x, y)] !== earlier.#keys[earlier.#indexOf(x, y)];
  }

  #indexOf(x: number, y: number): number {
    const area = this.#area;
    return (((y - area.y) / cellSize) * area.width + x - area.x) / cellSize;
  }
}
