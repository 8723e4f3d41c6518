import type { Walk } from "./protocol.generated.ts";

/** A place on the map, in tiles. Whole numbers are the centres of tiles. */
export interface Position {
  x: number;
  y: number;
  /** The step being taken, or else the last one of the walk; [0, 0] if it has none. */
  heading: [dx: number, dy: number];
  walking: boolean;
}

/** Where a walk has its player at `time`, on the server's clock. */
export function positionAt({ start, path }: Walk, time: number): Position {
  const elapsed = time - start;
  let next = Math.min(1, path.length - 1);
  while (next < path.length - 1 && (path[next]?.[2] ?? 0) <= elapsed) next++;

  const to = path[next] ?? path[0];
  const from = path[next - 1] ?? to;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = elapsed >= to[2] ? 1 : Math.max(0, (elapsed - from[2]) / (to[2] - from[2] || 1));
  return {
    x: from[0] + dx * share,
    y: from[1] + dy * share,
    heading: [Math.sign(dx), Math.sign(dy)],
    walking: elapsed >= from[2] && elapsed < to[2],
  };
}

/** When a walk ends, on the server's clock. */
export function arrivalOf({ start, path }: Walk): number {
  return start + (path.at(-1)?.[2] ?? 0);
}
