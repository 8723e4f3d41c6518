import assert from "node:assert/strict";
import { test } from "node:test";
import { invitation, readAddress } from "../../clients/web/data/address.ts";
import { restoring, strokeBetween, surfaceOf } from "../../clients/web/data/edits.ts";
import { layersOf, lookOf, outfitOf, randomLook } from "../../clients/web/data/looks.ts";
import { wordsFor } from "../../clients/web/data/words.ts";

test("an invitation reads back, under a sub-path, and carries no token", () => {
  const link = invitation("https://plaza.test/town/?room=old#token=secret", "café & co", [3, 40]);
  assert.equal(link, "https://plaza.test/town/?room=caf%C3%A9%20%26%20co&at=3,40");
  assert.deepEqual(readAddress(link), {
    destination: { room: "café & co", entry: undefined, at: [3, 40] },
    token: undefined,
  });
});

test("a token counts only after #, and a garbled spot is ignored", () => {
  assert.equal(readAddress("http://plaza.test/#token=a+b/c=").token, "a+b/c=");
  assert.equal(readAddress("http://plaza.test/?token=abc").token, undefined);
  for (const at of ["3", "3,x", "-1,2", "1e9,2", ""]) {
    assert.equal(readAddress(`http://plaza.test/?at=${at}`).destination.at, undefined);
  }
});

test("a look fits the protocol, and reads back", () => {
  const look = randomLook();
  assert.match(look, /^[a-z0-9-]{1,32}$/);
  assert.equal(lookOf(outfitOf(look)), look);
});

test("any look can be drawn, and players without one differ in colour", () => {
  for (const look of ["zz-zz-zz-zz-zz", "robot", "", "--"]) {
    assert.ok(layersOf(outfitOf(look, 2 ** 40)).every(({ file }) => file.endsWith(".png")));
  }
  const tops = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => layersOf(outfitOf(undefined, id))[2]?.colour);
  assert.equal(new Set(tops).size, 8);
});

test("a quick stroke leaves no gap, not even a diagonal one", () => {
  assert.deepEqual(strokeBetween([4, 0], [2, 1]), [
    [3, 0],
    [3, 1],
    [2, 1],
  ]);
  assert.deepEqual(strokeBetween([1, 1], [1, 3]), [
    [1, 2],
    [1, 3],
  ]);
  assert.deepEqual(strokeBetween([1, 1], [1, 1]), []);
});

test("an edit by any program has a look, and can be restored", () => {
  const at: [number, number] = [1, 2];
  assert.equal(surfaceOf({ at, factor: 0, blocked: true }), "wall");
  assert.equal(surfaceOf({ at, factor: 1, blocked: false }), "floor");
  assert.equal(surfaceOf({ at, factor: 40, cost: 40 }), "rough");
  assert.equal(surfaceOf({ at, factor: 0, cost: 0.5, blocked: true, furniture: "tree" }), "road");
  assert.equal(surfaceOf({ at, factor: 0, blocked: true, furniture: "tree" }), undefined);
  assert.deepEqual(restoring(at, { at, factor: 1, blocked: false }), {
    at,
    blocked: false,
    cost: null,
    furniture: null,
  });
});

test("the language is the first of the browser's that there are words for", () => {
  const language = (...tags: string[]) => wordsFor(tags).language;
  assert.equal(language("zh-CN", "en"), "zh-Hans");
  assert.equal(language("fr", "ZH", "en"), "zh-Hans");
  assert.equal(language("en-GB", "zh"), "en");
  assert.equal(language("fr"), "en");
});
