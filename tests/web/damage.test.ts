import assert from "node:assert/strict";
import { test } from "node:test";
import { Fingerprint, type Keyed } from "../../clients/web/view/paint/damage.ts";

const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const view = box(-100, -50, 640, 480);
const floor = { box: box(-1000, -1000, 3000, 3000), key: 1 };
const ada = { box: box(10, 10, 30, 40), key: 2 };
const bo = { box: box(33, 10, 20, 20), key: 3 };

const damage = (before: Keyed[], after: Keyed[], viewAfter = view) =>
  new Fingerprint(viewAfter, after).damageSince(new Fingerprint(view, before));

test("a frame like the last has no damage", () => {
  assert.deepEqual(damage([floor, ada], [floor, ada]), []);
});

test("what comes, goes or changes damages only the cells that it touches", () => {
  const cells = [box(0, 0, 64, 64)];
  assert.deepEqual(damage([floor], [floor, ada]), cells);
  assert.deepEqual(damage([floor, ada], [floor]), cells);
  assert.deepEqual(damage([floor, ada], [floor, { ...ada, key: 4 }]), cells);
});

test("a change of order damages the overlap", () => {
  assert.deepEqual(damage([floor, ada, bo], [floor, bo, ada]), [box(32, 0, 32, 32)]);
});

test("a view that slides is damaged only along its leading edge", () => {
  assert.deepEqual(damage([floor], [floor], { ...view, x: -97 }), [box(512, -50, 31, 480)]);
  assert.deepEqual(damage([floor], [floor], { ...view, y: -52 }), [box(-100, -52, 640, 20)]);
});
