/** What hangs on a wall. Each is centred on x = 0 and stands on y = 0, 64 units to a tile. */

import { lit, mix, palette } from "../draw/colour.ts";
import { nth, Random } from "../draw/random.ts";
import { circle, curve, faded, haze, moved, outline, path, rect, repeat } from "../draw/svg.ts";
import { bloom } from "./plants.ts";

const glass = "#8fc6dc";

export const arch = (half: number, height: number) =>
  `M${-half} 0V${half - height}a${half} ${half} 0 0 1 ${2 * half} 0V0Z`;

export function pane(half: number, height: number, colour: string = glass): string {
  return (
    rect(-half, -height, 2 * half, height, colour, outline(palette.cream, 3.5)) +
    rect(1.7 - half, 1.7 - height, 2 * half - 3.4, 5, lit(colour, -0.25)) +
    faded(
      0.5,
      curve(
        `M${5 - half} ${-height * 0.5}l10-11M${5 - half} ${-height * 0.25}l17-19`,
        "#ffffff",
        2.5,
      ),
    ) +
    curve(`M0 0V${-height}M${-half} ${-height * 0.58}H${half}`, palette.cream, 2)
  );
}

function windowBox(): string {
  const random = new Random("geraniums");
  const colours = [palette.red, palette.blossom, "#ffffff"];
  return (
    repeat(7, (index) =>
      circle([index * 5 - 15, random.around(2)], 5, lit(palette.leaf, random.around(0.2))),
    ) +
    rect(-17, 2, 34, 8, palette.darkWood, { rx: 2 }) +
    repeat(5, (index) => bloom([index * 7 - 14, random.between(-4, 1)], nth(colours, index), 1.9))
  );
}

export function shutteredWindow(trim: string): string {
  const shutter = (x: number) =>
    rect(x, -43, 9, 44, trim, { rx: 1.5 }) +
    repeat(6, (slat) => rect(x + 2, slat * 6.5 - 38, 5, 1.4, lit(trim, -0.25)));
  return shutter(-23) + shutter(14) + pane(12, 42) + windowBox();
}

export function shopWindow(): string {
  const jar = (index: number) =>
    rect(
      index * 10 - 18,
      -11,
      7,
      9,
      nth([palette.terracotta, palette.cream, palette.wood], index),
      { rx: 3 },
    );
  return pane(23, 56, palette.glow) + repeat(4, jar) + rect(-26, 1, 52, 4, palette.stone);
}

export function closedDoor(trim: string): string {
  return (
    path(arch(22, 100), palette.cream) +
    path(arch(18, 96), trim) +
    repeat(2, (side) => rect(side * 14 - 12, -48, 10, 38, lit(trim, -0.16), { rx: 2 })) +
    circle([0, -73], 9, glass, outline(palette.cream, 2)) +
    circle([13, -53], 2.2, palette.gold)
  );
}

/** A way through, with light pouring out. */
export function openDoor(trim: string, light: string = palette.glow): string {
  return (
    path(arch(29, 112), trim) +
    path(arch(24, 107), mix(light, palette.amber, 0.5)) +
    moved([2, 0], path(arch(20, 101), light)) +
    haze([2, -42], 19, 42, "#ffffff", 0.8)
  );
}

export function clock(radius: number): string {
  const mark = (hour: number) =>
    circle(
      [
        Math.sin((hour * Math.PI) / 6) * radius * 0.76,
        Math.cos((hour * Math.PI) / 6) * radius * 0.76,
      ],
      radius / 18,
      palette.iron,
    );
  const hands = curve(
    `M${-radius * 0.35} ${-radius * 0.25}L0 0L${radius * 0.45} ${-radius * 0.42}`,
    palette.iron,
    radius / 9,
  );
  return (
    circle([0, 0], radius, palette.cream, outline(palette.gold, radius / 6)) +
    repeat(12, mark) +
    hands
  );
}
