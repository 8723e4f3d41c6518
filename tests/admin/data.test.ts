import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../../clients/web/admin/data/arrange.ts";
import { bytes, duration } from "../../clients/web/admin/data/formats.ts";
import { byLabel, level, mean, rate, readMetrics } from "../../clients/web/admin/data/metrics.ts";
import { mapsIn, roomIdFor } from "../../clients/web/admin/data/upload.ts";

const earlier = readMetrics(
  `# HELP players Players in 2 rooms.
players 3
refusals{reason="no_path"} 4
search_count 10
search_sum 0.5
`,
  1000,
);
const later = readMetrics(
  `players 5
refusals{reason="no_path"} 6
refusals{reason="muted"} 8
search_count 14
search_sum 1.5e+00
`,
  3000,
);

test("figures are for the time between two readings", () => {
  assert.equal(level("players")(earlier, later), 5);
  assert.equal(rate("refusals")(earlier, later), 5);
  assert.equal(mean("search")(earlier, later), 0.25);
  assert.deepEqual(Object.fromEntries(byLabel(later, "refusals")), { no_path: 6, muted: 8 });
});

test("a restart, or a time without searches, leaves a gap", () => {
  assert.equal(rate("refusals")(later, { ...earlier, at: 5000 }), undefined);
  assert.equal(mean("search")(later, { ...later, at: 5000 }), undefined);
});

test("figures come in a fitting unit", () => {
  assert.deepEqual([0, 999, 21_840_000].map(bytes), ["0 B", "999 B", "21.8 MB"]);
  assert.deepEqual([0, 2.11e-5, 0.0069, 2].map(duration), ["0 µs", "21.1 µs", "6.9 ms", "2 s"]);
});

test("a map's file name suggests a valid id", () => {
  assert.equal(roomIdFor("My maps/v1.2/Grand Café (new).TMX"), "grand-cafe-new");
  assert.equal(roomIdFor(`${"a".repeat(40)}.tmj`).length, 32);
});

test("a map is known by what it holds, where its ending doesn't tell", async () => {
  const texts = {
    "LICENSE.map": "CC-BY-SA 3.0",
    "main.js.map": '{"version":3}',
    "package.json": "{}",
    "arena.map": "type octile\nheight 1",
    "office.json": '{"layers": []}',
  };
  const files = Object.entries(texts).map(
    ([name, text]) => [name, new Blob([text]) as File] as const,
  );
  assert.deepEqual(await mapsIn(new Map(files)), ["arena.map", "office.json"]);
});

async function arranged(texts: Record<string, string>, chosen: string) {
  const given = Object.entries(texts).map(([name, text]) => [name, new Blob([text])] as const);
  const { files, map } = await arrange(new Map(given), chosen);
  return { map, names: [...files.keys()].sort() };
}

test("loose files go where the map and its tilesets look for them", async () => {
  const texts = {
    "inn.tmj": String.raw`{"tilesets": [{"source": "..\/sets\/a.tsx"}], "image": "sky.png"}`,
    "a.tsx": '<image source="img/r&amp;b.png"/>',
    "r&b.png": "",
    "sky.png": "",
  };
  assert.deepEqual(await arranged(texts, "inn.tmj"), {
    map: "_/inn.tmj",
    names: ["_/inn.tmj", "_/sky.png", "sets/a.tsx", "sets/img/r&b.png"],
  });
});

test("a whole folder stays as it is, and a file that names itself is no trap", async () => {
  const texts = { "m/a.tmx": '<x source="b/c.png"/>', "m/b/c.png": "", "c.png": "" };
  assert.deepEqual((await arranged(texts, "m/a.tmx")).names, ["c.png", "m/a.tmx", "m/b/c.png"]);
  const loop = await arranged({ "a.tmx": '<x source="b/a.tmx"/>' }, "a.tmx");
  assert.deepEqual(loop.names, ["a.tmx", "b/a.tmx"]);
});
