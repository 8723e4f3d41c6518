import assert from "node:assert/strict";
import { test } from "node:test";
import { liftsOf } from "../../clients/web/data/bubbles.ts";

const at = (x: number, y: number) => ({ x, y, width: 100, height: 20 });

test("bubbles that are apart stay where they are", () => {
  assert.deepEqual(liftsOf([at(0, 0), at(110, 0), at(0, 30)], []), [0, 0, 0]);
});

test("a bubble rises above those before it, and above a name", () => {
  assert.deepEqual(liftsOf([at(0, 0), at(50, 10), at(90, 0)], []), [0, 33, 46]);
  assert.deepEqual(liftsOf([at(0, 0)], [at(40, 5)]), [18]);
});

test("in a throng, no bubble leaves its speaker far behind", () => {
  const lifts = liftsOf(Array(40).fill(at(0, 0)), []);
  assert.equal(Math.max(...lifts), 161);
});
