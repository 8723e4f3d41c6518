import assert from "node:assert/strict";
import { test } from "node:test";
import { makeGrid } from "../../clients/web/lab/data/grid.ts";
import { type Link, readLink, writeLink } from "../../clients/web/lab/data/link.ts";
import { method } from "../../clients/web/lab/data/methods.ts";
import { PRESETS } from "../../clients/web/lab/data/presets.ts";

const methods = [method("astar", "manhattan"), { ...method("hierarchy"), cluster_size: 5 }];
const released =
  "size=3x2&from=0,0&to=2,1&methods=astar.manhattan.10,hierarchy.octile.5&terrain=stay" +
  "&interval=3.906&step=2&factors=1,0,0.5&tiles=A2BC3";

test("a link that was once given out means the same today", () => {
  const grid = { width: 3, height: 2, factors: Float64Array.of(1, 1, 0, 0.5, 0.5, 0.5) };
  const link: Link = {
    scene: { grid, from: [0, 0], to: [2, 1], methods, terrain: "stay" },
    interval: 3.906,
    step: 2,
  };
  assert.deepEqual(readLink(`#${released}`), link);
  assert.deepEqual(readLink(released.replaceAll(",", "%2C")), link);
  assert.equal(writeLink(link), released);
});

test("every preset, and a grid of a thousand factors, comes back from its link", () => {
  const motley = makeGrid({ width: 40, height: 25 }, ([x, y]) => 0.1 + (y * 40 + x) / 13);
  const courses = Object.values(PRESETS).map((preset) => preset.make());
  for (const course of [...courses, { ...PRESETS.game.make(), grid: motley }]) {
    const link: Link = { scene: { ...course, methods, terrain: "cheapest" }, interval: 7.813 };
    assert.deepEqual(readLink(writeLink(link)), link);
  }
});

test("a damaged link says what is wrong with it", () => {
  const damages: [string, string, RegExp][] = [
    ["BC3", "B", /3 tiles for a grid of 3×2, so it may have been cut short/],
    ["C3", "C99999999999", /tiles for a grid of 3×2/],
    ["C3", "D3", /names a factor that it lacks/],
    ["3x2", "3x9999", /"size" takes whole numbers from 1 to 256/],
    ["to=2,1", "to=3,1", /"to" is not a tile of the grid/],
    ["0.5", "-1", /factor must be 0.1 to 100/],
    ["astar", "constructor", /"constructor" is none of astar/],
    ["3.906", "0", /"interval" must be/],
    ["&terrain=stay", "", /has no "terrain"/],
  ];
  for (const [good, bad, cause] of damages) {
    assert.throws(() => readLink(released.replace(good, bad)), cause);
  }
});
