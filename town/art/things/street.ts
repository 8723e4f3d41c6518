/** Street furniture. Whatever takes a view is also in the builder's palette. */

import { lit, palette } from "../draw/colour.ts";
import { nth, Random } from "../draw/random.ts";
import { circle, curve, haze, line, moved, path, polygon, rect, repeat } from "../draw/svg.ts";
import { iso, type Span, type View, within } from "../draw/view.ts";
import { seatHeight } from "../people/pose.ts";
import { clump } from "./plants.ts";

/** A box on a seat that faces south, or else east. */
export const seatPart =
  (view: View, east: boolean) => (side: Span, forward: Span, z: Span, colour: string) =>
    east ? view.box(forward, side, z, colour) : view.box(side, forward, z, colour);

export function bench(view: View, east = false): string {
  const part = seatPart(view, east);
  const frame = (side: number) =>
    part([side - 0.02, side + 0.02], [-0.26, -0.22], [0, 50], palette.iron) +
    part([side - 0.02, side + 0.02], [0.14, 0.18], [0, seatHeight - 3], palette.iron);
  return [
    view.shadow(0.42),
    frame(-0.38),
    frame(0.38),
    repeat(2, (slat) =>
      part(within(0.48), [-0.22, -0.19], [29 + slat * 12, 38 + slat * 12], palette.wood),
    ),
    repeat(3, (slat) =>
      part(
        within(0.48),
        [slat * 0.14 - 0.19, slat * 0.14 - 0.08],
        [seatHeight - 4, seatHeight],
        palette.wood,
      ),
    ),
  ].join("");
}

export function lamp(view: View): string {
  return [
    view.shadow(0.18),
    view.drum([0, 0], 0.1, [0, 16], palette.iron, 0.05),
    line(
      [
        [0, -10],
        [0, -104],
      ],
      palette.iron,
      4.5,
    ),
    haze([0, -116], 27, 27, palette.glow, 0.5),
    polygon(
      [
        [-6, -104],
        [-10, -125],
        [10, -125],
        [6, -104],
      ],
      palette.glow,
    ),
    curve("M-6 -104l-4-21M6 -104l4-21M0 -104v-21M-7 -103h14M-5 -92h10", palette.iron, 1.8),
    path("M-14 -124Q-4 -129 0 -137Q4 -129 14 -124Z", palette.iron),
  ].join("");
}

/** Striped cloth that slopes down towards the south. */
export function awning(
  view: View,
  [x0, x1]: Span,
  [back, front]: Span,
  [high, low]: Span,
  colour: string,
): string {
  const count = Math.round((x1 - x0) * 6);
  const width = (x1 - x0) / count;
  return repeat(count, (index) => {
    const [from, cloth] = [x0 + index * width, index % 2 ? palette.cream : colour];
    const to = from + width;
    return (
      view.face(
        [
          [from, back, high],
          [to, back, high],
          [to, front, low],
          [from, front, low],
        ],
        lit(cloth, 0.1),
      ) +
      view.leftWall(
        [from, front, low],
        path(`M0 0v5a${width * 32} 5 0 0 0 ${width * 64} 0v-5Z`, lit(cloth, -0.12)),
      )
    );
  });
}

export function stall(colour: string, wares: string[]): string {
  const post = (x: number, y: number, height: number) =>
    iso.rod(
      [
        [x, y, 0],
        [x, y, height],
      ],
      palette.darkWood,
      4,
    );
  const tray = (index: number) => {
    const x = index * 0.54 - 0.54;
    const fruit = (piece: number) =>
      moved(
        iso.at(x - 0.14 + (piece % 3) * 0.14, Math.floor(piece / 3) * 0.15 - 0.18, 46),
        circle([0, 0], 5.4, lit(nth(wares, index), -0.14)),
        circle([-1, -1.2], 4, nth(wares, index)),
      );
    return iso.box([x - 0.23, x + 0.23], [-0.27, 0.35], [36, 43], palette.sand) + repeat(12, fruit);
  };
  return [
    iso.shadow(0.72),
    post(-0.86, -0.38, 132),
    post(0.86, -0.38, 132),
    repeat(3, (plank) =>
      iso.box(within(0.84), within(0.36), [plank * 12, plank * 12 + 11], palette.wood),
    ),
    repeat(3, tray),
    post(-0.86, 0.38, 112),
    post(0.86, 0.38, 112),
    awning(iso, within(0.95), within(0.45), [134, 112], colour),
  ].join("");
}

export function pottedPlant(view: View): string {
  const random = new Random("topiary");
  return [
    view.shadow(0.25),
    view.drum([0, 0], 0.13, [0, 22], palette.terracotta, 0.19),
    view.disc([0, 0, 22], 0.15, palette.darkWood),
    line(
      [
        [0, -18],
        [0, -50],
      ],
      palette.darkWood,
      4,
    ),
    clump(random, [0, -54], 26, palette.leaf),
    clump(random, [0, -78], 17, palette.leaf, 0.1),
  ].join("");
}

export function barrel(view: View): string {
  const stave = (z: Span, colour: string) => view.drum([0, 0], 0.23, z, colour);
  const { wood, iron } = palette;
  return [
    view.shadow(0.3),
    ...[
      stave([0, 8], wood),
      stave([8, 12], iron),
      stave([12, 32], wood),
      stave([32, 36], iron),
      stave([36, 43], wood),
    ],
    view.disc([0, 0, 43], 0.18, lit(wood, -0.14)),
  ].join("");
}

export function crate(view: View): string {
  const brace = curve("M-15 -4h30v-28h-30zl30-28", lit(palette.wood, -0.25), 3);
  return (
    view.shadow(0.38) +
    view.box(within(0.28), within(0.28), [0, 36], lit(palette.wood, 0.15)) +
    view.leftWall([0, 0.28, 0], brace) +
    (view === iso ? view.rightWall([0.28, 0, 0], brace) : "")
  );
}

export function fence(view: View, east = false): string {
  const picket = (index: number) =>
    path(`M${index * 16 - 28} 0v-30l4-6l4 6v30Z`, lit(palette.cream, east ? -0.14 : 0));
  const rails = repeat(2, (rail) => rect(-32, -12 - rail * 13, 64, 4, lit(palette.cream, -0.28)));
  return view[east ? "rightWall" : "leftWall"]([0, 0, 0], rails, repeat(4, picket));
}

export function signpost(view: View): string {
  return [
    view.shadow(0.18),
    line(
      [
        [0, 0],
        [0, -84],
      ],
      palette.darkWood,
      6,
    ),
    polygon(
      [
        [-18, -84],
        [20, -78],
        [29, -69],
        [20, -63],
        [-18, -69],
      ],
      palette.sand,
    ),
    polygon(
      [
        [18, -62],
        [-20, -56],
        [-29, -47],
        [-20, -41],
        [18, -47],
      ],
      lit(palette.wood, 0.2),
    ),
    curve("M-10 -75l26 4M10 -53l-26 4", palette.darkWood, 2, { "stroke-dasharray": "6 4" }),
  ].join("");
}

export function campfire(view: View, frame = 0): string {
  const lean = 4 * Math.sin((frame * Math.PI) / 2);
  const flame = (size: number, colour: string) =>
    path(
      `M0 -2c${-size} 0 ${-size * 0.6} ${-size} ${lean} ${-size * 2 - (frame % 2) * 4}c0 ${size * 0.7} ${size} ${size * 1.9} ${-lean} ${size * 2 + (frame % 2) * 4}`,
      colour,
    );
  const stone = (index: number) => {
    const angle = (index % 2 ? -1 : 1) * Math.ceil(index / 2) * 0.7;
    return view.drum(
      [Math.sin(angle) * 0.28, -Math.cos(angle) * 0.28],
      0.08,
      [0, 6],
      "#b3b0b2",
      0.06,
    );
  };
  return [
    view.disc([0, 0, 0], 0.3, lit(palette.earth, -0.35)),
    repeat(9, stone),
    curve("M-14 2l28-8M-14 -6l28 8", palette.darkWood, 6),
    haze([0, -14], 38, 32, palette.glow, 0.35),
    flame(21, "#f07a3c") + flame(14, palette.gold) + flame(7, palette.cream),
  ].join("");
}

export const stump = (view: View) =>
  view.shadow(0.28) +
  view.drum([0, 0], 0.24, [0, seatHeight], palette.darkWood, 0.21) +
  repeat(4, (ring) =>
    view.disc([0, 0, seatHeight], 0.18 - ring * 0.04, lit(palette.sand, ring % 2 ? -0.14 : 0)),
  );
