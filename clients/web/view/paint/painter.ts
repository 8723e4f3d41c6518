import type { Container } from "pixi.js";
import type { Box } from "../../data/geometry.ts";
import type { Steps } from "../chore.ts";

/** Turns a tree of sprites into pixels, and only when told to. */
export interface Painter {
  readonly canvas: HTMLCanvasElement;
  /** The canvas gets `density` pixels for each unit of the tree. */
  resize(width: number, height: number, density: number): void;
  /** `root` may be moved and scaled, but not turned. */
  paint(root: Container, background: string): void;
  /** A part of a `root` that is neither moved nor scaled, on a new and clear canvas. */
  snapshot(root: Container, part: Box, scale: number): Steps<HTMLCanvasElement>;
}
