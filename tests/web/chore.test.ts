import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import { Chore, type Steps } from "../../clients/web/view/chore.ts";

/** A chore of five steps of 10 ms each, on a clock that only the test moves. */
function startChore(t: TestContext, end: () => string = () => "result") {
  const clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout"] });
  t.after(() => clock.uninstall());
  const progress = { steps: 0 };
  t.mock.method(performance, "now", () => progress.steps * 10);
  function* work(): Steps<string> {
    while (++progress.steps < 5) yield;
    return end();
  }
  return { clock, progress, chore: new Chore(work()) };
}

test("a chore pauses between slices, and keeps its result", (t) => {
  const { clock, progress, chore } = startChore(t);
  clock.next();
  assert.equal(progress.steps, 2);
  clock.runAll();
  assert.deepEqual([progress.steps, chore.abandon()], [5, "result"]);
});

test("a chore that is needed early is finished at once", (t) => {
  const { clock, progress, chore } = startChore(t);
  clock.next();
  assert.deepEqual([chore.finish(), progress.steps, clock.countTimers()], ["result", 5, 0]);
});

test("an abandoned chore goes no further", (t) => {
  const { clock, progress, chore } = startChore(t);
  clock.next();
  assert.equal(chore.abandon(), undefined);
  clock.runAll();
  assert.equal(progress.steps, 2);
});

test("a chore's failure is thrown only at whoever needs its result", (t) => {
  const { clock, chore } = startChore(t, () => assert.fail("No canvas."));
  clock.runAll();
  assert.throws(() => chore.finish(), /No canvas/);
});
