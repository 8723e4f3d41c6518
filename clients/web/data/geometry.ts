/** A place in pixels, or in tiles where a name says so. */
export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The points of a straight line after `from`, at most `spacing` apart. */
export function pointsBetween(from: Point, to: Point, spacing: number): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const count = Math.ceil(Math.hypot(dx, dy) / spacing);
  return Array.from({ length: count }, (_, i) => ({
    x: from.x + (dx * (i + 1)) / count,
    y: from.y + (dy * (i + 1)) / count,
  }));
}

export function grow({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;
}

export function encloses(outer: Box, inner: Box): boolean {
  const corner = { x: inner.x + inner.width, y: inner.y + inner.height };
  return contains(outer, inner) && contains(outer, corner);
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** It has no width or no height if they don't overlap. */
export function intersection(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

type Affine = Record<"a" | "b" | "c" | "d" | "tx" | "ty", number>;

/** The least box around a transformed one. */
export function boundsOf({ x, y, width, height }: Box, { a, b, c, d, tx, ty }: Affine): Box {
  return {
    x: a * x + c * y + tx + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + ty + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}
