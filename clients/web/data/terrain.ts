import { type Numbers, unpack } from "./packed.ts";
import type { Scene } from "./scene.generated.ts";

/** What the map itself says of each tile, before any edit. */
export class Terrain {
  readonly width: number;
  readonly height: number;
  readonly #factors: number[];
  readonly #cells: Numbers;

  constructor({ width, height, terrain }: Pick<Scene, "width" | "height" | "terrain">) {
    this.width = width;
    this.height = height;
    this.#factors = terrain.factors;
    this.#cells = unpack(terrain.cells);
  }

  has(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** 0 for a tile that is blocked or off the map. */
  factor(x: number, y: number): number {
    return this.has(x, y) ? (this.#factors[this.#cells[y * this.width + x] ?? 0] ?? 0) : 0;
  }
}
