/** The cut edge of the land, which hangs from the last row and column of a map. */

import { lit, palette } from "../draw/colour.ts";
import { Random } from "../draw/random.ts";
import { ellipse, path, rect, repeat } from "../draw/svg.ts";
import { iso } from "../draw/view.ts";
import type { Thing } from "../things/thing.ts";

function soil(light: number): string {
  const random = new Random(`soil${light}`);
  const stratum = (depth: number, colour: string) =>
    path(`M-1 0H65V${depth}q-16 7-33 0t-33 0Z`, lit(colour, light));
  const stone = (index: number) =>
    ellipse(
      [10 + index * 15, random.between(22, 56)],
      random.between(3, 6),
      2.6,
      lit("#c4a482", light),
    );
  const fringe = path(`M-1 -1H65V8${"q-5.5 9-11 0".repeat(6)}Z`, lit(palette.grass, light - 0.1));
  return (
    stratum(84, "#85695c") +
    stratum(64, palette.earth) +
    stratum(34, "#ad7f55") +
    repeat(4, stone) +
    fringe
  );
}

const slab = (light: number) =>
  rect(-1, 0, 66, 30, lit("#a9938a", light)) + rect(-1, -1, 66, 11, lit(palette.darkWood, light));

const south = (face: string): Thing => ({ picture: iso.leftWall([-0.5, -0.5, 0], face) });
const east = (face: string): Thing => ({ picture: iso.rightWall([-0.5, 0.5, 0], face) });

export const cliffs = {
  "soil south": south(soil(0)),
  "soil east": east(soil(-0.24)),
  "slab south": south(slab(0)),
  "slab east": east(slab(-0.24)),
} satisfies Record<string, Thing>;
