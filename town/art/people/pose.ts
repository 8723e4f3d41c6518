import type { Point } from "../draw/svg.ts";

/** Pixels from the spot between the feet. */
export type Joint = readonly [side: number, forward: number, up: number];
export type Limb = readonly [root: Joint, middle: Joint, end: Joint];

export interface Pose {
  /** Height of the hips; the trunk and head ride on them. */
  hips: number;
  /** From -1 to 1: how far loose hair and cloth swing aside. */
  sway: number;
  seated: boolean;
  legs: Limb[];
  arms: Limb[];
}

const sides = [-1, 1];

function arm(side: number, hips: number, swing: number): Limb {
  const lift = Math.abs(swing);
  return [
    [side * 12, 0, hips + 21],
    [side * 15, swing * 6 - 1, hips + 12 + lift],
    [side * 16, swing * 13 + 2, hips + 3 + lift * 4],
  ];
}

function leg(side: number, hips: number, reach: number, lift: number): Limb {
  return [
    [side * 6, 0, hips],
    [side * 6, reach * 0.55 + lift * 0.8 + 0.5, (hips + 5 + lift) / 2],
    [side * 6, reach, 5 + lift],
  ];
}

export const standing: Pose = {
  hips: 32,
  sway: 0,
  seated: false,
  legs: sides.map((side) => leg(side, 32, 0, 0)),
  arms: sides.map((side) => arm(side, 32, 0)),
};

/** `phase` runs from 0 to 1 over two steps. A foot is lifted only while it swings forward. */
export function walking(phase: number): Pose {
  const [stride, swing] = [Math.sin(phase * 2 * Math.PI), Math.cos(phase * 2 * Math.PI)];
  const hips = Math.round(33 - 3 * stride ** 2);
  return {
    hips,
    sway: stride,
    seated: false,
    legs: sides.map((side) => leg(side, hips, side * stride * 14, Math.max(0, side * swing) * 7)),
    arms: sides.map((side) => arm(side, hips, -side * stride)),
  };
}

/** Every seat in the town is this high. */
export const seatHeight = 22;

const lap = seatHeight + 6;

export const sitting: Pose = {
  hips: lap - 1,
  sway: 0,
  seated: true,
  legs: sides.map((side) => [
    [side * 6, 2, lap],
    [side * 6.5, 19, lap],
    [side * 6.5, 22, 9],
  ]),
  arms: sides.map((side) => [
    [side * 12, 0, lap + 20],
    [side * 14, 3, lap + 10],
    [side * 9, 13, lap + 6],
  ]),
};

/** A pose seen from one side. `turn` is in radians: 0 faces the viewer, and more turns to the right. */
export class Figure {
  constructor(
    readonly pose: Pose,
    readonly turn: number,
  ) {}

  /** Grows towards the viewer. */
  depth([side, forward]: Joint): number {
    return forward * Math.cos(this.turn) - side * Math.sin(this.turn);
  }

  at(joint: Joint): Point {
    const [side, forward, up] = joint;
    return [
      side * Math.cos(this.turn) + forward * Math.sin(this.turn),
      this.depth(joint) * 0.45 - up,
    ];
  }

  get head(): Point {
    return [0, -this.pose.hips - 44];
  }
}

/** The sheets that make up a person, in the order in which a client stacks them. */
export const layers = ["skin", "trousers", "top", "details", "hair"] as const;
export type Layer = (typeof layers)[number];

/** A piece of a person. Those of higher `order` are in front. */
export interface Part {
  layer: Layer;
  order: number;
  picture: string;
}

/** What a tint is multiplied with. */
export const grey = {
  light: "#ffffff",
  base: "#ededed",
  shade: "#cbc6cc",
  line: "#80747f",
} as const;
