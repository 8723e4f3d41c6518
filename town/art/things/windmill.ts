import { lit, palette } from "../draw/colour.ts";
import { circle, curve, path, range, rect, repeat, scaled, transformed } from "../draw/svg.ts";
import { iso } from "../draw/view.ts";
import { arch, closedDoor } from "./facades.ts";
import type { Thing } from "./thing.ts";

const { cream, darkWood, red, stone } = palette;
const frames = range(16);

const tower = [
  iso.shadow(0.9),
  iso.drum([0, 0], 0.8, [0, 22], lit(stone, -0.1), 0.78),
  iso.drum([0, 0], 0.76, [22, 196], cream, 0.5),
  iso.drum([0, 0], 0.6, [196, 204], lit(red, -0.2)),
  path("M-54 -204C-50 -275 50 -275 54 -204A54 27 0 0 1 -54 -204", lit(red, -0.2)),
  path("M-54 -204C-52 -250 -10 -262 6 -257Q30 -226 22 -179A54 27 0 0 1 -54 -204", red),
  iso.leftWall([0.1, 0.72, 0], scaled(0.8, closedDoor(palette.blue))),
  iso.rightWall([0.58, 0.1, 104], path(arch(9, 28), palette.blue)),
].join("");

function sails(degrees: number): string {
  const sail =
    rect(2, -128, 30, 100, "#fffdf4") +
    repeat(6, (bar) => curve(`M0 ${-28 - bar * 20}h32`, palette.wood, 2)) +
    curve("M32 -28v-100", palette.wood, 2) +
    curve("M0 0v-134", darkWood, 5);
  const wheel = repeat(4, (index) => transformed(`rotate(${degrees + index * 90})`, sail));
  return iso.leftWall([0, 0.62, 222], wheel, circle([0, 0], 9, darkWood));
}

/** It is round, so it sorts as a whole by its middle tile. It overhangs the tiles around that. */
export const windmill: Thing = {
  picture: frames.map((frame) => tower + sails((90 * frame) / frames.length)),
};
