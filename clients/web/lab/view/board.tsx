import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { endGestures, gridGestures } from "../control/gestures.ts";
import type { Lab } from "../control/lab.ts";
import type { Method } from "../data/methods.ts";
import type { Replay } from "../data/replay.ts";
import type { End } from "../data/scene.ts";
import { paint } from "./paint.ts";

interface Props {
  lab: Lab;
  method: Method;
  replay: Replay | undefined;
  step: number | undefined;
}

/** The grid with one search on it, and the start and goal to drag. */
export function Board({ lab, method, replay, step }: Props) {
  const { grid } = lab.scene.value;
  const inspected = lab.inspected.value;
  const clusterSize = method.algorithm === "hierarchy" ? method.cluster_size : undefined;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (!canvas.current || width === 0) return;
    paint(canvas.current, width, { grid, replay, clusterSize, inspected });
  }, [width, grid, replay, step, clusterSize, inspected]);

  return (
    <div class="board" style={{ "--columns": `${grid.width}`, "--rows": `${grid.height}` }}>
      <canvas
        ref={canvas}
        class={lab.paint.value === undefined ? undefined : "drawing"}
        tabIndex={0}
        aria-label="The grid. Arrow keys choose a tile, and Space paints it."
        {...gridGestures(lab)}
      />
      <Marker lab={lab} end="from" name="Start" />
      <Marker lab={lab} end="to" name="Goal" />
    </div>
  );
}

function Marker({ lab, end, name }: { lab: Lab; end: End; name: string }) {
  const [x, y] = lab.scene.value[end];
  return (
    <button
      type="button"
      class={`marker ${end}`}
      style={{ "--x": `${x}`, "--y": `${y}` }}
      aria-label={`${name} at ${x},${y}`}
      title={`${name}: drag it, or use the arrow keys`}
      {...endGestures(lab, end)}
    >
      {name[0]}
    </button>
  );
}
