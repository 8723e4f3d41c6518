import type { Point } from "../data/geometry.ts";

/** What mouse, pen and fingers mean. Points are CSS pixels of the element. */
export interface PointerActions {
  tap(at: Point): void;
  hover(at?: Point): void;
  pan(dx: number, dy: number): void;
  zoom(factor: number, pivot: Point): void;
  /** While it gives one, a drag with the main button or one finger is a stroke, and doesn't pan. */
  stroke(): Stroke | undefined;
}

export interface Stroke {
  extend(to: Point): void;
  finish(): void;
  cancel(): void;
}

/** A press that moves less than this is a tap. Fingers shake more than a mouse. */
const slopPx = { mouse: 5, other: 10 };
const wheelUnitPx = [1, 20, 400];

export function listenToPointer(
  element: HTMLElement,
  actions: PointerActions,
  signal: AbortSignal,
) {
  const pressed = new Map<number, Point>();
  let tapping = false;
  let stroke: Stroke | undefined;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function down(event: PointerEvent): void {
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    stroke?.cancel();
    const main = pressed.size === 1 && event.button === 0;
    stroke = main ? actions.stroke() : undefined;
    stroke?.extend(pointOf(event));
    tapping = main && !stroke;
  }

  function move(event: PointerEvent): void {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    const mouse = event.pointerType === "mouse";
    if (mouse) actions.hover(to);
    if (!from || (tapping && distance(from, to) < (mouse ? slopPx.mouse : slopPx.other))) return;
    tapping = false;
    pressed.set(event.pointerId, to);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (stroke) {
      stroke.extend(to);
    } else if (other) {
      actions.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      actions.zoom(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)), middle);
    } else {
      actions.pan(to.x - from.x, to.y - from.y);
    }
  }

  function up(event: PointerEvent): void {
    if (!pressed.delete(event.pointerId)) return;
    if (event.type === "pointercancel") stroke?.cancel();
    else if (stroke) stroke.finish();
    else if (tapping) actions.tap(pointOf(event));
    stroke = undefined;
    tapping = false;
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl.
    const pixels = event.deltaY * (wheelUnitPx[event.deltaMode] ?? 1) * (event.ctrlKey ? 4 : 1);
    actions.zoom(
      2 ** ((-Math.sign(pixels) * Math.min(Math.abs(pixels), 240)) / 400),
      pointOf(event),
    );
  }

  element.addEventListener("pointerdown", down, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", up, { signal });
  element.addEventListener("pointercancel", up, { signal });
  element.addEventListener("pointerleave", () => actions.hover(), { signal });
  element.addEventListener("wheel", wheel, { signal, passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
