// The benchmarks' maps, the same on every run.

import { mapOf } from "../../support/plaza.ts";

/** What the letters of `countryside` cost, for the setting `map.costs`. */
export const terrainCosts = "r=0.5,g=1.5,f=3";

function randomNumbers(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** Open ground with a patch of up to 6×6 tiles, of one of these letters, for every `sparsity` tiles. */
function patchwork(side: number, letters: string, sparsity: number): string {
  const random = randomNumbers(side);
  const rows = Array.from({ length: side }, () => Buffer.alloc(side, "."));
  for (let patch = 0; patch < (side * side) / sparsity; patch++) {
    const [x, y, width, height] = [random(side), random(side), 1 + random(6), 1 + random(6)];
    const letter = letters[random(letters.length)];
    for (const row of rows.slice(y, y + height)) row.fill(letter, x, Math.min(x + width, side));
  }
  return mapOf(rows.map(String));
}

/** About a sixth of it is walls. */
export const town = (side: number) => patchwork(side, "@", 70);

/** Roads, grass, forest and a few walls, so mixed that no heuristic guesses well. */
export const countryside = (side: number) => patchwork(side, "rrgggfff@", 12);

/** Each tile's factor is chosen by itself, which gives a grid the most runs. */
export function noise(side: number): string {
  const random = randomNumbers(side);
  const row = () => Buffer.alloc(side).map(() => "rgf.".charCodeAt(random(4)));
  return mapOf(Array.from({ length: side }, () => `${row()}`));
}
