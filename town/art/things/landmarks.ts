/** The large and the moving things that a place is remembered by. */

import { lit, mix, palette } from "../draw/colour.ts";
import { nth, Random } from "../draw/random.ts";
import {
  circle,
  clipped,
  curve,
  ellipse,
  haze,
  line,
  moved,
  outline,
  type Point,
  path,
  polygon,
  range,
  rect,
  repeat,
  scaled,
} from "../draw/svg.ts";
import { iso, type Place, type View, within } from "../draw/view.ts";
import { bloom, clump } from "./plants.ts";
import { signboard } from "./signs.ts";
import type { Thing } from "./thing.ts";

const marble = lit(palette.stone, 0.4);
const frames = range(4);

function pool(view: View, radius: number, z: number): string {
  const surface = view.disc([0, 0, z], radius, lit(marble, -0.3));
  return (
    surface +
    clipped(
      surface,
      view.disc([0, 0, z - radius * 7], radius, mix(palette.water, palette.foam, 0.12)),
    )
  );
}

/** `phase` runs from 0 to 1. */
export function fountain(view: View, phase: number): string {
  const jets = (from: number, to: number, [high, low]: [number, number], front: boolean) =>
    repeat(5, (index) => {
      const angle = ((index + 0.5) / 5) * Math.PI + (front ? -1 : 3) * (Math.PI / 4);
      const at = (radius: number, z: number) =>
        view.at(Math.cos(angle) * radius, Math.sin(angle) * radius, z);
      const arc = `M${at(from, high)}Q${at(to * 0.92, high + 22)} ${at(to, low)}`;
      return (
        curve(arc, mix(palette.water, palette.foam, 0.6), 3.4, { opacity: 0.8 }) +
        curve(arc, "#ffffff", 2.4, {
          "stroke-dasharray": "6 14",
          "stroke-dashoffset": -20 * phase,
        }) +
        ellipse(
          at(to, low),
          5 + 7 * ((phase + index / 4) % 1),
          2.5 + 3 * ((phase + index / 4) % 1),
          "none",
          outline(palette.foam, 1.5),
        )
      );
    });
  return [
    view.drum([0, 0], 1.42, [0, 6], palette.stone),
    view.drum([0, 0], 1.26, [6, 26], palette.stone),
    view.drum([0, 0], 1.32, [26, 33], marble),
    pool(view, 1.15, 33),
    jets(0.55, 0.9, [88, 26], false),
    view.drum([0, 0], 0.26, [26, 40], marble, 0.15),
    view.drum([0, 0], 0.13, [40, 70], marble),
    view.drum([0, 0], 0.2, [64, 82], palette.stone, 0.56),
    view.drum([0, 0], 0.6, [82, 88], marble),
    pool(view, 0.52, 88),
    jets(0.02, 0.38, [146, 86], false),
    view.drum([0, 0], 0.12, [85, 134], marble, 0.05),
    circle(view.at(0, 0, 140), 9, palette.gold),
    jets(0.06, 0.38, [146, 86], true),
    jets(0.58, 0.9, [88, 26], true),
  ].join("");
}

/** One side of a bridge that runs east, along the edge `y` of its tiles. */
function railing(length: number, y: number): string {
  const half = length / 2 - 0.06;
  const top = (x: number) => 24 + 20 * Math.cos((x / half) * (Math.PI / 2));
  const posts = range(length * 2 + 1).map((post) => (post / length - 1) * half);
  const rail = (share: number, width: number) =>
    iso.rod(
      posts.map((x): Place => [x, y, top(x) * share]),
      lit(palette.red, share - 0.9),
      width,
    );
  return [
    iso.box(within(half), [y - 0.05, y + 0.05], [-7, 3], palette.darkWood),
    rail(0.5, 3),
    ...posts.map((x) =>
      iso.box([x - 0.035, x + 0.035], [y - 0.035, y + 0.035], [0, top(x) + 4], palette.red),
    ),
    rail(1, 5),
    ...posts.map((x) => circle(iso.at(x, y, top(x) + 7), 3.4, palette.gold)),
  ].join("");
}

/** A flowering arch, three tiles wide, that people go through westwards. */
function gate(word: string): Thing {
  const random = new Random(word);
  const pillar = (y: number) =>
    iso.box(within(0.27), [y - 0.27, y + 0.27], [0, 14], palette.stone) +
    repeat(5, (course) =>
      iso.box(within(0.21), [y - 0.21, y + 0.21], [14 + course * 20, 33 + course * 20], marble),
    ) +
    iso.box(within(0.27), [y - 0.27, y + 0.27], [114, 122], palette.stone);
  const garland = (index: number) => {
    const angle = (index / 10) * Math.PI;
    const [x, y] = iso.at(0, -Math.cos(angle) * 0.92, 132 + Math.sin(angle) * 56);
    const rose = () =>
      bloom(
        [x + random.around(13), y + random.around(11)],
        random.pick([palette.blossom, "#ffffff"]),
        2.8,
      );
    return clump(random, [x, y], 21, palette.leaf) + repeat(3, rose);
  };
  const board = iso.rightWall([0.3, 0, 158], scaled(1.25, signboard(word, palette.teal)));
  const glow = haze([0, -62], 46, 76, palette.glow, 0.55);
  return {
    size: [1, 3],
    open: true,
    picture: pillar(-0.92) + glow + pillar(0.92) + repeat(11, garland) + board,
  };
}

function boat(): string {
  const hull = (z: number, size: number, colour: string) =>
    iso.level(z, scaled(size, path("M-.5-.2Q.2-.36.62 0Q.2.36-.5.2Z", colour)));
  return [
    hull(-1, 1.02, palette.foam),
    repeat(12, (z) => hull(z, 0.86 + z * 0.012, z < 7 ? palette.cream : palette.red)),
    hull(12, 1, palette.wood),
    hull(12, 0.84, palette.darkWood),
    ...[-0.25, 0.12].map((x) =>
      iso.box([x - 0.05, x + 0.05], within(0.19), [10, 12], palette.wood),
    ),
  ].join("");
}

/** Flags on a string between two poles that stand `length` tiles apart. */
function bunting(length: number, east: boolean): Thing {
  const colours = [palette.red, palette.gold, palette.teal, palette.cream, palette.blue];
  const count = length * 4;
  const knot = (index: number): Point => {
    const along = (2 * index) / count - 1;
    return [along * length * 32, -112 - 36 * along ** 2];
  };
  const flag = (index: number) => {
    const [from, to] = [knot(index + 0.1), knot(index + 0.9)];
    return polygon([from, to, [(from[0] + to[0]) / 2, from[1] + 17]], nth(colours, index));
  };
  const pole = (side: number) =>
    line(
      [
        [side * length * 32, 0],
        [side * length * 32, -152],
      ],
      palette.darkWood,
      4,
    );
  const string = line(range(count + 1).map(knot), palette.iron, 1);
  const picture = iso[east ? "rightWall" : "leftWall"](
    [0, 0, 0],
    repeat(count, flag),
    string,
    pole(-1),
    pole(1),
  );
  return { size: east ? [1, length + 1] : [length + 1, 1], open: true, picture };
}

export function chest(view: View): string {
  const bands =
    rect(-13, -26, 4, 26, palette.gold) +
    rect(9, -26, 4, 26, palette.gold) +
    circle([0, -16], 3.5, palette.gold);
  return [
    view.shadow(0.34),
    view.box(within(0.28), within(0.18), [0, 16], palette.darkWood),
    view.box(within(0.29), within(0.19), [17, 27], palette.red),
    view.leftWall([0, 0.19, 0], bands),
  ].join("");
}

export function statue(view: View): string {
  const cat =
    curve("M10 -3q16-2 10-20", lit(palette.gold, -0.25), 5) +
    path("M-13 0q-3-20 6-30h14q9 10 6 30q-13 5-26 0", lit(palette.gold, -0.1)) +
    path("M-12 -36l-1-18l9 7h8l9-7l-1 18q-2 10-12 10t-12-10", palette.gold) +
    curve("M-8 -38q2 2 4 0M4 -38q2 2 4 0M0 -14v14", lit(palette.gold, -0.45), 1.3);
  return [
    view.shadow(0.42),
    view.box(within(0.32), within(0.32), [0, 9], palette.stone),
    view.box(within(0.22), within(0.22), [9, 40], marble),
    view.box(within(0.27), within(0.27), [40, 47], palette.stone),
    moved(view.at(0, 0, 46), cat),
  ].join("");
}

function lighthouse(): string {
  const storey = (index: number) =>
    iso.drum(
      [0, 0],
      0.4 - index * 0.03,
      [index * 27, index * 27 + 27],
      index % 2 ? palette.red : palette.cream,
      0.37 - index * 0.03,
    );
  return [
    iso.shadow(0.5),
    repeat(5, storey),
    path("M-15 16v-20a7 7 0 0 1 14 0v22Z", palette.darkWood),
    iso.drum([0, 0], 0.33, [135, 140], palette.iron),
    iso.drum([0, 0], 0.18, [140, 166], palette.glow),
    haze([0, -150], 46, 36, palette.glow, 0.55),
    repeat(3, (bar) =>
      line(
        [
          [bar * 15 - 15, -137],
          [bar * 15 - 15, -166],
        ],
        palette.iron,
        1.6,
      ),
    ),
    iso.drum([0, 0], 0.26, [166, 192], palette.red, 0.01),
  ].join("");
}

export const landmarks = {
  fountain: { size: [3, 3], picture: frames.map((frame) => fountain(iso, frame / frames.length)) },
  "far railing": { size: [4, 1], picture: railing(4, 0.45) },
  "near railing": { size: [4, 1], picture: railing(4, -0.45) },
  "park gate": gate("PARK"),
  "plaza gate": gate("PLAZA"),
  lighthouse: { picture: lighthouse() },
  boat: { picture: boat() },
  "bunting south": bunting(4, false),
  "bunting east": bunting(4, true),
} satisfies Record<string, Thing>;
