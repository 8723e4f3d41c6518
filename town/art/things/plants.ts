import { lit, mix, palette } from "../draw/colour.ts";
import { Random } from "../draw/random.ts";
import {
  circle,
  curve,
  ellipse,
  line,
  moved,
  type Point,
  path,
  polygon,
  repeat,
  scaled,
} from "../draw/svg.ts";
import type { View } from "../draw/view.ts";

const polar = (angle: number, rx: number, ry = rx): Point => [
  Math.cos(angle) * rx,
  Math.sin(angle) * ry,
];

export function bloom(centre: Point, colour: string, size: number): string {
  const petal = (index: number) =>
    circle(polar((index * Math.PI * 2) / 5, size, size * 0.8), size * 0.8, colour);
  return moved(centre, repeat(5, petal), circle([0, 0], size * 0.55, palette.amber));
}

/** Leaves turn yellow in the sun and blue in the shade; blossom merely pales. */
export function leafy(colour: string, light: number): string {
  if (colour === palette.blossom)
    return light > 0 ? lit(colour, light * 1.3) : mix(colour, "#a8508a", -light * 1.2);
  if (colour === palette.amber && light < 0) return mix(colour, "#a8402f", -light * 1.3);
  return light > 0 ? mix(colour, "#f0f08c", light) : mix(colour, "#1c4552", -light * 1.2);
}

/** A ball of leaves. */
export function clump(
  random: Random,
  centre: Point,
  radius: number,
  colour: string,
  light = 0,
): string {
  const puff = (shift: number, share: number, tone: number) => {
    const [size, fill] = [radius * share, leafy(colour, light + tone)];
    const lobe = (index: number) =>
      circle(
        polar(index * 0.57 + random.around(0.15), size * 0.78, size * 0.66),
        size * random.between(0.2, 0.3),
        fill,
      );
    return moved(
      [-shift * radius * 0.7, -shift * radius],
      ellipse([0, 0], size * 0.82, size * 0.7, fill),
      repeat(11, lobe),
    );
  };
  const leaf = () =>
    ellipse(
      polar(random.between(0, 7), radius * random.between(0.2, 0.7)),
      2.8,
      1.7,
      leafy(colour, light + 0.3),
    );
  return moved(
    centre,
    puff(0, 1, -0.2),
    puff(0.13, 0.84, 0),
    puff(0.32, 0.52, 0.17),
    repeat(Math.round(radius / 7), leaf),
  );
}

function trunk(height: number, colour: string): string {
  return (
    path(`M-13 2Q-6 -8 -6 -${height}H6Q6 -8 13 2Q0 8 -13 2Z`, colour) +
    path(`M3 5Q1 -10 1 -${height}H6Q6 -8 13 2Z`, lit(colour, -0.25))
  );
}

const crown: [x: number, y: number, radius: number, light: number][] = [
  [30, -108, 38, -0.18],
  [-32, -106, 38, -0.08],
  [44, -136, 32, -0.1],
  [-44, -140, 32, 0.03],
  [16, -172, 36, 0.02],
  [-16, -174, 33, 0.1],
  [16, -126, 35, -0.03],
  [-14, -140, 35, 0.08],
];

export function tree(view: View, colour: string, size = 1, fruit?: string): string {
  const random = new Random(`tree${colour}${size}`);
  const boughs = curve("M0 -50q-8-22-26-36M0 -58q10-14 24-28", lit(palette.darkWood, -0.12), 7);
  const leaves = crown.map(([x, y, radius, light]) =>
    clump(random, [x + random.around(6), y + random.around(6)], radius, colour, light),
  );
  const apple = (index: number) =>
    moved(
      polar(index * 2.4, 16 + index * 4.4, 12 + index * 3.4),
      circle([0, -136], 4.6, fruit ?? ""),
      circle([-1.4, -137.5], 1.4, palette.cream),
    );
  return (
    view.shadow(0.62 * size) +
    scaled(size, boughs, trunk(90, palette.darkWood), ...leaves, fruit ? repeat(11, apple) : "")
  );
}

export function pine(view: View, size = 1, colour: string = palette.pine): string {
  const tier = (index: number) => {
    const [half, hem, tip] = [54 - index * 9.5, -40 - index * 32, -104 - index * 27];
    const skirt = `M0 ${tip}Q${-half * 0.4} ${hem - 22} ${-half} ${hem}`;
    const fifth = half * 0.4;
    const scallops = (drops: number[]) =>
      drops.map((drop) => `q${fifth * 0.4} ${drop / 2 + 8} ${fifth} ${drop}`).join("");
    const tone = (light: number) => leafy(colour, light + index * 0.035);
    return (
      path(
        `${skirt}${scallops([8, 4, 0, -4, -8])}Q${half * 0.4} ${hem - 22} 0 ${tip}`,
        tone(-0.26),
      ) +
      path(`${skirt}${scallops([8, 4, 0])}Q${half * 0.15} ${hem - 22} 0 ${tip}`, tone(-0.05)) +
      path(`${skirt}${scallops([8])}Q${-half * 0.2} ${hem - 18} 0 ${tip}`, tone(0.1))
    );
  };
  return view.shadow(0.52 * size) + scaled(size, trunk(44, palette.darkWood), repeat(5, tier));
}

export function bush(view: View, flowers?: string): string {
  const random = new Random(`bush${flowers}`);
  const flower = (index: number) =>
    moved(
      [0, -22],
      bloom(polar(index * 2.4, 8 + index * 2.6, 5 + index * 1.5), flowers ?? "", 2.5),
    );
  return [
    view.shadow(0.42),
    clump(random, [16, -15], 22, palette.leaf, -0.12),
    clump(random, [0, -29], 22, palette.leaf, 0.05),
    clump(random, [-13, -12], 23, palette.leaf),
    flowers ? repeat(10, flower) : "",
  ].join("");
}

export function fern(): string {
  const frond = (index: number) => {
    const [x, y] = polar(Math.PI * (1.06 + index * 0.147), 24, 27);
    return path(
      `M0 0Q${x * 0.2 - 4} ${y - 6} ${x} ${y}Q${x * 0.5 + 4} ${y * 0.5} 0 0`,
      leafy(palette.leaf, 0.26 - (index % 3) * 0.14),
    );
  };
  return moved([-16, -2], repeat(7, frond)) + moved([20, 0], scaled(0.7, repeat(7, frond)));
}

export function toadstools(): string {
  const one =
    line(
      [
        [0, 0],
        [0, -9],
      ],
      palette.cream,
      5,
    ) +
    path("M-10 -8a10 10 0 0 1 20 0q-10 4-20 0", palette.red) +
    circle([-4, -12], 1.8, palette.cream) +
    circle([3, -13], 1.4, palette.cream);
  return moved([-12, -6], one) + moved([6, -2], scaled(0.7, one));
}

export function reeds(): string {
  const random = new Random("reeds");
  const stalk = (index: number) => {
    const [foot, lean, top] = [index * 4 - 18, index * 1.8 - 8, -random.between(22, 44)];
    const head =
      index % 3 === 1
        ? line(
            [
              [foot + lean, top],
              [foot + lean, top - 8],
            ],
            palette.darkWood,
            4,
          )
        : "";
    return (
      curve(
        `M${foot} ${random.around(4)}q0 ${top / 2} ${lean} ${top}`,
        leafy(palette.leaf, random.around(0.25)),
        2.4,
      ) + head
    );
  };
  return repeat(10, stalk);
}

export function rock(view: View): string {
  const grey = "#b3b0b2";
  const boulder =
    polygon(
      [
        [-28, 2],
        [-22, -20],
        [-4, -31],
        [18, -24],
        [29, -2],
        [6, 10],
      ],
      lit(grey, -0.24),
    ) +
    polygon(
      [
        [-28, 2],
        [-22, -20],
        [4, -14],
        [6, 10],
      ],
      grey,
    ) +
    polygon(
      [
        [-22, -20],
        [-4, -31],
        [18, -24],
        [4, -14],
      ],
      lit(grey, 0.4),
    );
  return view.shadow(0.36) + boulder + moved([-24, 9], scaled(0.4, boulder));
}

export function tulips(view: View, colour: string): string {
  const random = new Random(colour);
  const tulip = (index: number) =>
    moved(
      view.at((index % 4) * 0.2 - 0.3 + random.around(0.03), Math.floor(index / 4) * 0.2 - 0.3, 7),
      curve("M0 0v-13M0 0l-4-8M0 0l4-7", leafy(palette.leaf, random.around(0.2)), 2),
      path(
        "M-4 -20l2.5 2l1.5-3l1.5 3l2.5-2q1 9-4 9t-4-9",
        lit(colour, random.between(-0.08, 0.25)),
      ),
    );
  return (
    view.box([-0.44, 0.44], [-0.44, 0.44], [0, 7], palette.stone) +
    view.box([-0.38, 0.38], [-0.38, 0.38], [7, 7], lit(palette.earth, -0.25)) +
    repeat(16, tulip)
  );
}
