import { signal } from "@preact/signals";
import { type Box, clamp, contains, type Point } from "./geometry.ts";

export interface ZoomRange {
  least: number;
  usual: number;
  most: number;
}

const followMs = 220;
/** The view may pass the map's edge by this much, so that no tile stays under the chat. */
const overshootPx = 110;
/** Dragged, it goes further: the palette and the minimap cover more. */
const draggedOvershootPx = 200;

/** Which part of the map is on screen. Screen positions are CSS pixels of the canvas. */
export class Camera {
  /** `waiting` follows again as soon as its subject is in view. */
  readonly mode = signal<"following" | "waiting" | "free">("following");
  screen = { width: 1, height: 1 };
  zoom = 1;
  #centre: Point = { x: 0, y: 0 };
  #bounds: Box = { x: 0, y: 0, width: 1, height: 1 };
  #range: ZoomRange = { least: 1, usual: 1, most: 1 };

  /** What is on screen, in the map's pixels. */
  get view(): Box {
    const [width, height] = [this.screen.width / this.zoom, this.screen.height / this.zoom];
    return { x: this.#centre.x - width / 2, y: this.#centre.y - height / 2, width, height };
  }

  enter(bounds: Box, range: ZoomRange, subject: Point): void {
    this.#bounds = bounds;
    this.#range = range;
    this.zoom = range.usual;
    this.mode.value = "following";
    this.#centre = this.#confined(subject);
  }

  toScreen({ x, y }: Point): Point {
    const view = this.view;
    return { x: (x - view.x) * this.zoom, y: (y - view.y) * this.zoom };
  }

  toMap({ x, y }: Point): Point {
    const view = this.view;
    return { x: view.x + x / this.zoom, y: view.y + y / this.zoom };
  }

  /** Drags the map by this much on the screen. */
  pan(dx: number, dy: number): void {
    const { x, y } = this.#centre;
    this.mode.value = "free";
    this.#centre = this.#confined({ x: x - dx / this.zoom, y: y - dy / this.zoom });
  }

  /** What lies at `pivot` on the screen stays there, unless the camera is following someone. */
  zoomBy(factor: number, pivot?: Point): void {
    const before = pivot && this.mode.peek() !== "following" && this.toMap(pivot);
    this.zoom = clamp(this.zoom * factor, this.#range.least, this.#range.most);
    const { x, y } = this.#centre;
    const after = before && this.toMap(pivot);
    const moved = after && { x: x + before.x - after.x, y: y + before.y - after.y };
    this.#centre = this.#confined(moved || this.#centre);
  }

  /** Closes in on `subject` for `elapsedMs`. Returns whether the view moved. */
  follow(subject: Point, elapsedMs: number): boolean {
    if (this.mode.peek() === "waiting" && contains(this.view, subject))
      this.mode.value = "following";
    if (this.mode.peek() !== "following") return false;
    const goal = this.#confined(subject);
    const [dx, dy] = [goal.x - this.#centre.x, goal.y - this.#centre.y];
    if (Math.hypot(dx, dy) * this.zoom < 1) return false;
    const share = 1 - Math.exp(-elapsedMs / followMs);
    this.#centre = { x: this.#centre.x + dx * share, y: this.#centre.y + dy * share };
    return true;
  }

  #confined({ x, y }: Point): Point {
    const overshoot = this.mode.peek() === "following" ? overshootPx : draggedOvershootPx;
    const within = (value: number, from: number, size: number, screen: number) => {
      const reach = Math.max(0, size / 2 - (screen / 2 - overshoot) / this.zoom);
      return clamp(value, from + size / 2 - reach, from + size / 2 + reach);
    };
    return {
      x: within(x, this.#bounds.x, this.#bounds.width, this.screen.width),
      y: within(y, this.#bounds.y, this.#bounds.height, this.screen.height),
    };
  }
}
