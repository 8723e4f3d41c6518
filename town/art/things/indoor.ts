/** Tables, chairs and the rest of a room's furniture. */

import { lit, palette } from "../draw/colour.ts";
import { nth, Random } from "../draw/random.ts";
import {
  circle,
  curve,
  haze,
  line,
  moved,
  outline,
  type Point,
  path,
  rect,
  repeat,
} from "../draw/svg.ts";
import { iso, type View, within } from "../draw/view.ts";
import { seatHeight } from "../people/pose.ts";
import { bloom } from "./plants.ts";
import { seatPart } from "./street.ts";

const { cream, darkWood, gold, iron, wood } = palette;

export const cup = (view: View, [x, y]: Point, z: number) =>
  view.disc([x, y, z], 0.085, palette.stone) +
  view.drum([x, y], 0.04, [z, z + 7], "#ffffff", 0.055) +
  view.disc([x, y, z + 7], 0.04, darkWood);

export function table(view: View): string {
  return [
    view.shadow(0.38),
    view.drum([0, 0], 0.17, [0, 4], iron, 0.12),
    view.drum([0, 0], 0.035, [4, 36], iron),
    view.drum([0, 0], 0.4, [36, 41], wood),
    view.disc([0, 0, 41], 0.36, cream),
    view.drum([-0.08, -0.08], 0.05, [41, 53], palette.teal, 0.03),
    bloom(view.at(-0.08, -0.08, 59), palette.red, 3),
    cup(view, [-0.12, 0.2], 41),
    cup(view, [0.2, -0.06], 41),
  ].join("");
}

export function parasol(view: View, colour: string): string {
  const hem = (index: number): Point => [
    -58 * Math.cos((index * Math.PI) / 6),
    -112 + 17 * Math.sin((index * Math.PI) / 6),
  ];
  const panel = (index: number) => {
    const [from, to] = [hem(index), hem(index + 1)];
    const cloth = lit(index % 2 ? cream : colour, 0.14 - index * 0.06);
    return path(
      `M0 -144Q${from[0] * 0.7} -136 ${from}Q${(from[0] + to[0]) / 2} ${(from[1] + to[1]) / 2 + 8} ${to}Q${to[0] * 0.7} -136 0 -144`,
      cloth,
    );
  };
  return table(view) + line([view.at(0, 0, 41), [0, -120]], darkWood, 3) + repeat(6, panel);
}

export function stool(view: View, colour: string): string {
  const leg = ([x, y]: Point) =>
    view.rod(
      [
        [x, y, 0],
        [x * 0.7, y * 0.7, seatHeight - 6],
      ],
      darkWood,
      3.5,
    );
  const feet: Point[] = [
    [-0.15, -0.15],
    [0.15, -0.15],
    [-0.15, 0.15],
    [0.15, 0.15],
  ];
  return (
    view.shadow(0.24) +
    feet.map(leg).join("") +
    view.drum([0, 0], 0.22, [seatHeight - 7, seatHeight], colour)
  );
}

export function chair(view: View, colour: string, east = false): string {
  const at = (side: number, z: number) => (east ? view.at(-0.2, side, z) : view.at(side, -0.2, z));
  const hoop = (half: number, top: number) =>
    curve(
      `M${at(-half, 18)}C${at(-half * 1.6, top)} ${at(half * 1.6, top)} ${at(half, 18)}`,
      darkWood,
      3.2,
    );
  return hoop(0.18, 72) + hoop(0.08, 58) + stool(view, colour);
}

export function armchair(view: View, colour: string, east = false): string {
  const part = seatPart(view, east);
  return [
    view.shadow(0.48),
    part(within(0.4), [-0.38, -0.2], [3, 58], colour),
    part([-0.42, -0.28], [-0.2, 0.26], [3, 34], colour),
    part(within(0.28), [-0.2, 0.24], [3, 14], lit(colour, -0.1)),
    part(within(0.27), [-0.2, 0.27], [14, seatHeight], lit(colour, 0.25)),
    part([0.28, 0.42], [-0.2, 0.26], [3, 34], colour),
  ].join("");
}

export function bookcase(view: View): string {
  const random = new Random("books");
  const spines = [palette.red, palette.teal, gold, palette.blue, cream, palette.plum];
  const shelf = (row: number) => {
    const book = (index: number) => {
      const height = random.between(14, 21);
      return rect(index * 6.4 - 25.5, -height, 5.6, height, random.pick(spines));
    };
    return moved([0, -8 - row * 27], rect(-26, -23, 52, 23, lit(darkWood, -0.45)), repeat(8, book));
  };
  return (
    view.box(within(0.47), [-0.45, -0.05], [0, 118], darkWood) +
    view.leftWall([0, -0.05, 0], repeat(4, shelf))
  );
}

export function floorLamp(view: View): string {
  return [
    haze([0, 0], 56, 28, palette.glow, 0.35),
    view.drum([0, 0], 0.14, [0, 4], darkWood),
    line(
      [
        [0, -3],
        [0, -90],
      ],
      darkWood,
      3.5,
    ),
    haze([0, -92], 40, 36, palette.glow, 0.55),
    path("M-19 -82l8-28q11-4 22 0l8 28q-19 9-38 0", palette.glow, outline(gold, 1.5)),
  ].join("");
}

export function piano(view: View): string {
  const ebony = "#54404a";
  const key = (index: number) => rect(index * 0.075 - 0.4, 0, 0.035, 0.11, ebony);
  return [
    view.shadow(0.5),
    view.box(within(0.46), [-0.36, -0.02], [0, 74], ebony),
    ...[-0.42, 0.42].map((x) =>
      view.rod(
        [
          [x, 0.2, 0],
          [x, 0.2, 32],
        ],
        ebony,
        4,
      ),
    ),
    view.box(within(0.46), [-0.02, 0.24], [30, 38], ebony),
    view.level(38, rect(-0.42, 0, 0.84, 0.2, cream), repeat(11, key)),
    view.leftWall(
      [0, -0.02, 46],
      rect(-13, -20, 26, 19, cream),
      curve("M-9 -15h18M-9 -10h18M-9 -5h12", iron, 0.8),
    ),
  ].join("");
}

function espressoMachine(): string {
  const dials = repeat(
    2,
    (index) => circle([index * 18 - 9, -24], 3.5, cream) + rect(index * 18 - 13, -16, 8, 6, iron),
  );
  return [
    iso.box(within(0.3), [-0.25, 0.08], [50, 84], palette.red),
    iso.box(within(0.31), [-0.26, 0.1], [84, 88], "#d5dade"),
    iso.leftWall([0, 0.08, 52], dials),
    cup(iso, [-0.12, 0.2], 50),
    cup(iso, [0.1, -0.08], 88),
  ].join("");
}

const cake = () =>
  iso.drum([0, 0], 0.05, [50, 57], cream) +
  iso.drum([0, 0], 0.27, [57, 59], "#ffffff") +
  repeat(4, (tier) =>
    iso.drum([0, 0], 0.2, [59 + tier * 5, 64 + tier * 5], nth([darkWood, palette.blossom], tier)),
  ) +
  repeat(6, (berry) =>
    circle(
      iso.at(0.13 * Math.cos(berry * 1.05), 0.13 * Math.sin(berry * 1.05), 81),
      2.8,
      palette.red,
    ),
  );

export const counterTops = {
  espresso: espressoMachine(),
  cake: cake(),
  cups: cup(iso, [-0.2, 0.1], 50) + cup(iso, [0.15, 0], 50),
};

export function counter(top: string): string {
  const panel = (index: number) =>
    rect(index * 16 - 30, -39, 12, 31, lit(palette.teal, -0.2), { rx: 2 });
  return [
    iso.box(within(0.5), within(0.32), [0, 44], palette.teal),
    iso.leftWall([0, 0.32, 0], repeat(4, panel)),
    iso.box(within(0.5), within(0.38), [44, 50], lit(wood, 0.1)),
    top,
  ].join("");
}
