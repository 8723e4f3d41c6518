import type { Lab } from "../control/lab.ts";
import { factorAt, WALL } from "../data/grid.ts";
import { isCoarse, type Node, type Replay } from "../data/replay.ts";
import type { Run } from "../trace.generated.ts";
import { cost, count } from "./figures.ts";

export const FAILURES: Record<Exclude<Run["status"], "found">, string> = {
  no_path: "No path",
  blocked_start: "The start is in a wall",
};

interface Props {
  lab: Lab;
  replay: Replay | undefined;
  /** A replay changes in place: this is what tells Preact that it has. */
  step: number | undefined;
}

/** The lists of a search in numbers, and f, g and h of the chosen or the latest tile. */
export function Readout({ lab, replay }: Props) {
  if (!replay) return <div class="readout" />;
  return (
    <div class="readout">
      <p class="counts">
        <span>
          <i class="swatch open" /> <b>{count(replay.openCount)}</b> open
        </span>
        <span>
          <i class="swatch closed" /> <b>{count(replay.closedCount)}</b> closed
        </span>
        <span class="stage">{stageOf(replay)}</span>
      </p>
      <p class="tile">{describeTile(lab, replay)}</p>
      <p class="queue">
        Lowest f
        {replay.lowestOpen(3).map(({ tile, g, h }) => (
          <span key={`${tile}`}>
            {`${tile}`} <b>{cost(g + h)}</b>
          </span>
        ))}
      </p>
    </div>
  );
}

function stageOf(replay: Replay): string {
  const { run } = replay;
  if (replay.finished) {
    return run.status === "found" ? `Cost ${cost(run.cost)}` : FAILURES[run.status];
  }
  if (isCoarse(replay.phase)) return "Between clusters";
  return replay.pastCoarse ? "Refining" : "Searching";
}

function describeTile(lab: Lab, replay: Replay) {
  const tile = lab.inspected.value;
  if (tile) {
    const node = replay.nodeAt(tile);
    const factor = factorAt(lab.scene.value.grid, tile);
    if (node) return sum(`${tile} is ${node.closed ? "closed" : "open"}`, node);
    return factor === WALL ? `${tile} is a wall` : `${tile} is in neither list; factor ${factor}`;
  }
  if (replay.finished && replay.run.truncated) return "The recording ends here, at its limit.";
  if (replay.current) return sum(`Expanded ${replay.current.tile}`, replay.current);
  if (replay.openCount > 1) return "Only the start and the goal are open.";
  if (replay.steps > 0) return "Only the start is open.";
  return replay.run.status === "no_path"
    ? "Start and goal are not connected: no search is needed."
    : "No search was needed.";
}

function sum(subject: string, { g, h }: Node) {
  return (
    <>
      {subject}:{" "}
      <span class="sum">
        <var>f</var> {cost(g + h)} = <var>g</var> {cost(g)} + <var>h</var> {cost(h)}
      </span>
    </>
  );
}
