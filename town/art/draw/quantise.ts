/** Reduces a picture to few colours, by weighted k-means. It doesn't dither, as noise packs badly. */

import { range } from "./svg.ts";

/**
 * Red, green and blue as they show over mid grey, and how much of the ground they hide. Distances
 * between these say how different two translucent colours look.
 */
type Appearance = [number, number, number, number];

/** One of the picture's colours. */
interface Sample {
  rgba: number;
  appearance: Appearance;
  weight: number;
}

const axes = [0, 1, 2, 3] as const;
const grey = 128;
const clear = 0;
const rounds = 8;
/** A pixel that differs by this much from its neighbours counts half. */
const edgeContrast = 8;

/** Takes and gives pixels as RGBA bytes, not premultiplied. Clear pixels stay clear. */
export function quantise(picture: ArrayBuffer, width: number, colours: number): ArrayBuffer {
  const pixels = new Uint32Array(picture);
  const samples = samplesOf(pixels, width);
  let groups = split(samples, colours - 1);
  for (let round = 0; round < rounds; round++) groups = regroup(samples, groups.map(meanOf));

  const replacements = new Map<number, number>();
  for (const group of groups) {
    const mean = rgbaOf(meanOf(group));
    for (const { rgba } of group) replacements.set(rgba, mean);
  }
  return pixels.map((rgba) => replacements.get(rgba) ?? clear).buffer;
}

/** An error hides in an edge, but shows as rings in a glow or a shadow. So smooth parts weigh most. */
function samplesOf(pixels: Uint32Array, width: number): Sample[] {
  const samples = new Map<number, Sample>();
  pixels.forEach((rgba, at) => {
    if (rgba >>> 24 === 0) return;
    const sample = samples.get(rgba) ?? { rgba, appearance: appearanceOf(rgba), weight: 0 };
    let contrast = 0;
    for (const step of [-width, -1, 1, width]) {
      const neighbour = pixels[at + step] ?? clear;
      if (neighbour === rgba) continue;
      contrast = Math.max(contrast, squaredDistance(sample.appearance, appearanceOf(neighbour)));
    }
    sample.weight += 1 / (1 + Math.sqrt(contrast) / edgeContrast);
    samples.set(rgba, sample);
  });
  return [...samples.values()];
}

/** The first guess: again and again, cuts the group with the most error across its widest axis. */
function split(samples: Sample[], count: number): Sample[][] {
  const measured = (group: Sample[]) => {
    const mean = meanOf(group);
    const errorOn = (axis: (typeof axes)[number]) =>
      sum(group, ({ appearance, weight }) => weight * square(appearance[axis] - mean[axis]));
    const widest = axes.map((axis) => ({ axis, error: errorOn(axis) })).reduce(worse);
    return { group, middle: mean[widest.axis], ...widest };
  };
  const parts = [measured(samples)];
  while (parts.length < Math.min(count, samples.length)) {
    const worst = parts.reduce(worse);
    const isBelow = ({ appearance }: Sample) => appearance[worst.axis] < worst.middle;
    const halves = [worst.group.filter(isBelow), worst.group.filter((each) => !isBelow(each))];
    parts.splice(parts.indexOf(worst), 1, ...halves.map(measured));
  }
  return parts.map(({ group }) => group);
}

/** Gives each sample to the nearest of the means. */
function regroup(samples: Sample[], means: Appearance[]): Sample[][] {
  const groups = range(means.length).map((): Sample[] => []);
  for (const sample of samples) {
    let [nearest, least] = [0, Infinity];
    means.forEach((mean, index) => {
      const distance = squaredDistance(sample.appearance, mean);
      if (distance < least) [nearest, least] = [index, distance];
    });
    groups[nearest]?.push(sample);
  }
  return groups.filter(({ length }) => length > 0);
}

function meanOf(group: Sample[]): Appearance {
  const total = sum(group, ({ weight }) => weight);
  return axes.map(
    (axis) => sum(group, ({ appearance, weight }) => weight * appearance[axis]) / total,
  ) as Appearance;
}

function appearanceOf(rgba: number): Appearance {
  const alpha = rgba >>> 24;
  const shown = (shift: number) => ((((rgba >>> shift) & 255) - grey) * alpha) / 255;
  return [shown(0), shown(8), shown(16), alpha];
}

function rgbaOf([red, green, blue, alpha]: Appearance): number {
  const byte = (shown: number) => Math.round((shown * 255) / alpha + grey);
  return (byte(red) | (byte(green) << 8) | (byte(blue) << 16) | (Math.round(alpha) << 24)) >>> 0;
}

function squaredDistance(a: Appearance, b: Appearance): number {
  return square(a[0] - b[0]) + square(a[1] - b[1]) + square(a[2] - b[2]) + square(a[3] - b[3]);
}

const square = (value: number) => value * value;

const sum = (group: Sample[], termOf: (sample: Sample) => number) =>
  group.reduce((total, sample) => total + termOf(sample), 0);

const worse = <Part extends { error: number }>(a: Part, b: Part) => (b.error > a.error ? b : a);
