/** The app's icon: a cherry tree on one tile of the town. */

import { writeFileSync } from "node:fs";
import { lit, palette } from "../draw/colour.ts";
import { writePng } from "../draw/png.ts";
import { Random } from "../draw/random.ts";
import { element, line, moved, rect, scaled, svgDocument } from "../draw/svg.ts";
import { iso, within } from "../draw/view.ts";
import { clump } from "../things/plants.ts";

const side = 192;

/** A maskable icon fills its square, and keeps its picture inside the middle circle. */
function icon(maskable: boolean): string {
  const random = new Random("icon");
  const picture = [
    iso.box(within(0.55), within(0.55), [-17, -6], palette.earth),
    iso.box(within(0.55), within(0.55), [-6, 0], palette.grass),
    iso.disc([0, 0, 0], 0.28, lit(palette.grass, -0.12)),
    line(
      [
        [0, -2],
        [0, -50],
      ],
      palette.darkWood,
      11,
    ),
    clump(random, [20, -56], 31, palette.blossom, -0.08),
    clump(random, [-20, -56], 31, palette.blossom),
    clump(random, [0, -76], 34, palette.blossom, 0.08),
  ];
  return (
    rect(0, 0, side, side, palette.teal, { rx: maskable ? 0 : 42 }) +
    moved([side / 2, side / 2], scaled(maskable ? 0.8 : 1.03, moved([0, 27], ...picture)))
  );
}

export function writeIcons(folder: URL): void {
  const write = (name: string, size: number, maskable: boolean) =>
    writePng(new URL(name, folder), size, size, scaled(size / side, icon(maskable)));
  write("icon-192.png", 192, false);
  write("icon-512.png", 512, false);
  write("icon-maskable-512.png", 512, true);
  writeFileSync(
    new URL("icon.svg", folder),
    svgDocument(side, side, element("title", {}, "Plaza") + icon(false)),
  );
}
