import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { arrivalOf, positionAt, type Walk } from "@plaza/sdk";
import { CompactReader } from "../../clients/sdk/src/compact.ts";
import { isEvent, isRequest } from "./schemas.ts";

const vectors = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../protocol/vectors/${name}.json`, import.meta.url), "utf8"));

test("the schema takes each valid request, and no invalid one", () => {
  const { valid, invalid } = vectors("requests");
  for (const request of valid) assert.ok(isRequest(request), JSON.stringify(request));
  for (const request of invalid) assert.ok(!isRequest(request), JSON.stringify(request));
});

test("the schema takes each event", () => {
  for (const event of vectors("events")) assert.ok(isEvent(event), JSON.stringify(event));
  assert.ok(!isEvent({ type: "walk", player: 7, start: 0, path: [], cost: 0 }));
});

const bytesOf = (hex: string) => Buffer.from(hex.replaceAll(" ", ""), "hex");

test("compact records are read as their events, by the basis of an earlier frame", () => {
  const { records } = vectors("compact");
  const reader = new CompactReader();
  for (const { about, event, hex } of records) {
    assert.deepEqual(reader.read(bytesOf(hex)), event ? [event] : [], about);
  }
  const all = bytesOf(records.map(({ hex }) => hex).join(""));
  assert.deepEqual(
    reader.read(all),
    records.flatMap(({ event }) => event ?? []),
  );
});

test("malformed compact frames are refused", () => {
  for (const { about, hex } of vectors("compact").malformed) {
    assert.throws(() => new CompactReader().read(bytesOf(hex)), about);
  }
});

for (const { about, walk, samples } of vectors("positions")) {
  test(`walk + time → position: ${about}`, () => {
    for (const { time, position } of samples) {
      const { x, y } = positionAt(walk, time);
      assert.ok(Math.hypot(x - position[0], y - position[1]) < 1e-3, `${x},${y} at ${time}`);
    }
  });
}

test("a player heads along the step in progress, and keeps the last heading at rest", () => {
  const walk: Walk = {
    start: 1000,
    path: [
      [0, 0, 0],
      [2, 2, 700],
      [2, 0, 1200],
    ],
  };
  assert.deepEqual(positionAt(walk, 900), { x: 0, y: 0, heading: [1, 1], walking: false });
  assert.deepEqual(positionAt(walk, 1350), { x: 1, y: 1, heading: [1, 1], walking: true });
  assert.deepEqual(positionAt(walk, 1700), { x: 2, y: 2, heading: [0, -1], walking: true });
  assert.deepEqual(positionAt(walk, 2200), { x: 2, y: 0, heading: [0, -1], walking: false });
  assert.equal(arrivalOf(walk), 2200);
});
