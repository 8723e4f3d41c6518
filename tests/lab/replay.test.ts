import assert from "node:assert/strict";
import { test } from "node:test";
import { Replay } from "../../clients/web/lab/data/replay.ts";
import type { Phase, Run } from "../../clients/web/lab/trace.generated.ts";

const replayOf = (...phases: Phase[]) => new Replay({ phases } as Run, { width: 3, height: 2 });
const phase = (kind: Phase["kind"], events: string): Phase => ({
  kind,
  events: JSON.parse(events),
});

/** Tile 1,1 is opened from the start, and again at a lower g from 1,0. */
const steps = phase(
  "steps",
  "[[0,0,0,0,0,2], [0,0], [1,1,0,0,4,0], [1,0,0,0,1,1], [1,0], [1,1,1,0,2,0], [1,1]]",
);

test("a step is one expansion with the tiles that it opens, forwards and backwards", () => {
  const replay = replayOf(steps);
  const at = (step: number) => {
    replay.seek(step);
    return [replay.openCount, replay.closedCount, replay.nodeAt([1, 1])?.g];
  };
  assert.equal(replay.steps, 3);
  assert.deepEqual(at(0), [1, 0, undefined]);
  assert.deepEqual(at(2), [1, 2, 2]);
  assert.deepEqual(at(99), [0, 3, 2]);
  assert.deepEqual(at(1), [2, 1, 4]);
  assert.deepEqual(replay.lowestOpen(1)[0]?.tile, [1, 0]);
});

test("the way back follows the newest parents", () => {
  const replay = replayOf(steps);
  replay.seek(2);
  assert.equal(
    replay
      .wayBack([1, 1])
      .map((node) => node.tile)
      .join(" "),
    "1,1 1,0 0,0",
  );
});

test("a second phase begins with empty lists, and with the coarse path known", () => {
  const replay = replayOf(phase("clusters", "[[0,0,0,0,0,2], [0,0], [2,1,0,0,3,1]]"), steps);
  replay.seek(1);
  assert.deepEqual([replay.pastCoarse, replay.nodeAt([2, 1])?.g], [false, 3]);
  replay.seek(2);
  assert.deepEqual([replay.pastCoarse, replay.nodeAt([2, 1])?.g], [true, undefined]);
});

test("a query that needed no search is finished at once", () => {
  assert.equal(replayOf().finished, true);
});
