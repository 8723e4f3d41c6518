import assert from "node:assert/strict";
import { test } from "node:test";
import {
  farApartTiles,
  gridFromRuns,
  runsOfGrid,
  stroke,
} from "../../clients/web/lab/data/grid.ts";
import type { GridRuns } from "../../clients/web/lab/trace.generated.ts";

test("a room's grid goes back to the server as it came", () => {
  const room: GridRuns = {
    width: 4,
    height: 2,
    rows: ["..@.", "...."],
    factors: [
      [3, 0, 1, 0.5],
      [0, 1, 2, 0.5],
      [2, 1, 1, 3],
    ],
  };
  assert.deepEqual(runsOfGrid(gridFromRuns(room, [0, 0])), room);
});

test("an excerpt of a wide room cuts the runs that cross its edges", () => {
  const row = ".".repeat(300);
  const room: GridRuns = { width: 300, height: 2, rows: [row, row], factors: [[0, 0, 300, 3]] };
  assert.deepEqual(runsOfGrid(gridFromRuns(room, [20, 0])).factors, [[0, 0, 256, 3]]);
});

test("a quick stroke leaves no gap", () => {
  assert.equal(stroke([0, 0], [4, 1], 1).join(" "), "0,0 1,0 2,1 3,1 4,1");
});

test("start and goal are put in the largest area", () => {
  const grid = gridFromRuns({ width: 8, height: 1, rows: ["..@....@"] }, [0, 0]);
  assert.equal(farApartTiles(grid).join(" "), "3,0 6,0");
});
