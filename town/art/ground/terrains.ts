/** Ground that is painted in patches. */

import { lit, mix, palette } from "../draw/colour.ts";
import type { Random } from "../draw/random.ts";
import {
  circle,
  clipped,
  curve,
  ellipse,
  moved,
  type Point,
  polygon,
  rect,
  repeat,
} from "../draw/svg.ts";
import { iso, type View } from "../draw/view.ts";
import type { Properties } from "../tiled/tileset.ts";
import { rimOf } from "./patch.ts";

export interface Terrain {
  colour: string;
  properties?: Properties;
  draw(joins: number, random: Random, view: View): string;
}

/** Tiles reach a little under their neighbours, so that no seam shows at any zoom. */
const reach = 0.525;

export const square = (half: number, colour: string) =>
  rect(-half, -half, 2 * half, 2 * half, colour);
export const plain = (colour: string) => iso.level(0, square(reach, colour));

const onTile = (view: View, ...content: string[]) =>
  view.level(0, clipped(square(reach, "#000000"), ...content));
const band = (joins: number, inset: number, colour: string, ripple = 0) =>
  polygon(rimOf(joins, inset, ripple), colour);

/** Draws a thing at `count` chance places on the tile, no further out than `spread`. */
export const strewn = (
  view: View,
  random: Random,
  count: number,
  spread: number,
  draw: (index: number) => string,
) =>
  repeat(count, (index) =>
    moved(view.at(random.around(spread), random.around(spread)), draw(index)),
  );

export const tuft = (colour: string) => curve("M-3 0l-2-4M0 0v-6M3 0l2-4", colour, 1.5);

function turf(colour: string, random: Random, view: View, count: number): string {
  const dapple = () =>
    ellipse([0, 0], random.between(7, 15), random.between(3, 6), lit(colour, random.around(0.045)));
  const blade = () => tuft(random.chance(0.6) ? mix(colour, palette.pine, 0.28) : lit(colour, 0.2));
  return strewn(view, random, count, 0.28, dapple) + strewn(view, random, count, 0.33, blade);
}

function flagstones(random: Random, across: number, colours: string[]): string {
  const [side, gap] = [1 / across, 0.014];
  return repeat(across ** 2, (index) => {
    const corner: Point = [
      (index % across) * side - 0.5 + gap,
      Math.floor(index / across) * side - 0.5 + gap,
    ];
    const colour = lit(random.pick(colours), random.between(-0.02, 0.14));
    return rect(...corner, side - 2 * gap, side - 2 * gap, colour, { rx: 0.05 });
  });
}

function paved(colours: [string, ...string[]], across: number, kerb: string): Terrain {
  const [colour] = colours;
  return {
    colour,
    draw: (joins, random, view) =>
      onTile(
        view,
        band(joins, 0.03, lit(kerb, -0.25)),
        band(joins, 0.055, kerb),
        band(joins, 0.15, lit(colour, -0.09)),
        clipped(band(joins, 0.17, colour), flagstones(random, across, colours)),
      ),
  };
}

function water(joins: number, random: Random, view: View): string {
  const shore = (inset: number, colour: string) => band(joins, inset, colour, 0.014);
  const surface = moved(
    [0.11, 0.11],
    shore(0.17, palette.foam),
    shore(0.21, mix(palette.water, palette.foam, 0.36)),
    shore(0.3, mix(palette.water, palette.foam, 0.16)),
    shore(0.38, palette.water),
  );
  const glint = () =>
    curve(
      "M-9 0q4.5 3 9 0q4.5 3 9 0",
      mix(palette.water, palette.foam, random.between(0.2, 0.5)),
      1.5,
    );
  return (
    onTile(
      view,
      shore(0.03, mix(palette.grass, palette.sand, 0.5)),
      shore(0.08, palette.sand),
      shore(0.17, lit(palette.earth, 0.22)),
      clipped(shore(0.17, palette.water), surface),
    ) + strewn(view, random, 1, 0.16, glint)
  );
}

const forestFloor = mix(palette.pine, palette.grass, 0.36);
const meadow = mix(palette.grass, palette.gold, 0.17);

export const lawn = (random: Random) => plain(palette.grass) + turf(palette.grass, random, iso, 3);

export const terrains = {
  meadow: {
    colour: meadow,
    draw: (joins, random, view) =>
      onTile(
        view,
        band(joins, 0.06, mix(meadow, palette.grass, 0.5), 0.025),
        band(joins, 0.22, meadow, 0.025),
      ) + turf(meadow, random, view, 2),
  },
  forest: {
    colour: forestFloor,
    properties: { cost: 3 },
    draw: (joins, random, view) =>
      onTile(
        view,
        band(joins, 0.05, mix(forestFloor, palette.grass, 0.5), 0.025),
        band(joins, 0.17, forestFloor, 0.025),
      ) +
      turf(forestFloor, random, view, 5) +
      strewn(view, random, 3, 0.3, () =>
        ellipse([0, 0], 3, 1.5, mix(forestFloor, palette.amber, 0.55)),
      ),
  },
  road: {
    colour: palette.sand,
    properties: { cost: 0.8 },
    draw: (joins, random, view) =>
      onTile(
        view,
        band(joins, 0.03, mix(palette.grass, palette.earth, 0.25), 0.012),
        band(joins, 0.06, mix(palette.sand, palette.earth, 0.17), 0.012),
        band(joins, 0.13, palette.sand, 0.016),
      ) +
      strewn(view, random, 6, 0.32, () =>
        circle([0, 0], random.between(0.8, 1.4), lit(palette.sand, -0.12)),
      ) +
      strewn(view, random, 3, 0.3, () =>
        ellipse([0, 0], random.between(2, 5), 1.8, lit(palette.sand, 0.45)),
      ),
  },
  paving: paved([palette.stone, palette.stone, "#dfcdb0", "#d8cebd"], 3, lit(palette.stone, 0.45)),
  brick: paved(["#d9a488", "#d69a7d", "#dcae90"], 4, palette.cream),
  water: { colour: palette.water, properties: { collides: true }, draw: water },
} satisfies Record<string, Terrain>;
