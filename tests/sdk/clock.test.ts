import assert from "node:assert/strict";
import { test } from "node:test";
import { backoffMs } from "../../clients/sdk/src/backoff.ts";
import { ServerClock } from "../../clients/sdk/src/clock.ts";

const hour = 3_600_000;

/** A ping sent at local time `sent` to a server that is `ahead`. */
function ping(clock: ServerClock, sent: number, up: number, down: number, ahead = hour): void {
  clock.observe(sent, sent + up + ahead, sent + up + down);
}

test("an even delay cancels out, however far off the local clock is", () => {
  const clock = new ServerClock();
  ping(clock, 1000, 100, 100);
  assert.equal(clock.at(5000), 5000 + hour);
});

test("the sample with the shortest round trip counts", () => {
  const clock = new ServerClock();
  ping(clock, 0, 900, 20);
  ping(clock, 1000, 10, 10);
  ping(clock, 2000, 10, 700);
  assert.equal(clock.at(9000), 9000 + hour);
});

test("a correction never turns the clock back", () => {
  const clock = new ServerClock();
  ping(clock, 0, 900, 20);
  let last = clock.at(1020);
  ping(clock, 1000, 10, 10);
  for (let time = 1036; time < 3000; time += 16) {
    assert.ok(clock.at(time) > last);
    last = clock.at(time);
  }
  assert.equal(clock.at(3000), 3000 + hour);
});

test("after the local clock has stood still, one slow sample outweighs the quick old ones", () => {
  const clock = new ServerClock();
  ping(clock, 0, 1, 1);
  ping(clock, 1000, 200, 200, 2 * hour);
  assert.equal(clock.at(1400), 1400 + 2 * hour);
});

test("back-off doubles up to 8 s, and is spread over three quarters of that", () => {
  const waits = (random: number) => [0, 1, 2, 4, 5000].map((n) => backoffMs(n, () => random));
  assert.deepEqual(waits(1), [500, 1000, 2000, 8000, 8000]);
  assert.deepEqual(waits(0), [125, 250, 500, 2000, 2000]);
});
