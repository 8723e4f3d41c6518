import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, mapOf, runPlaza, startServer } from "../support/plaza.ts";
import { Socket } from "../support/socket.ts";
import { area, tiledMap } from "../support/tiled.ts";

const check = async (file: string, ...flags: string[]) =>
  (await runPlaza(["map", "check", file, ...flags])).stdout;
const saved = (map: object | string, others = {}) =>
  join(
    folderWith({ "a.tmj": typeof map === "string" ? map : JSON.stringify(map), ...others }),
    "a.tmj",
  );
const property = (name: string, value: string) => [{ name, type: "string", value }];

test("a picture never replaces its own map", async () => {
  const map = mapOf([".."]);
  const file = join(folderWith({ "a.map": map }), "a.map");
  const { status } = await runPlaza(["path", file, "--from", "0,0", "--to", "1,0", "--svg", file]);
  assert.deepEqual([status, readFileSync(file, "utf8")], [2, map]);
});

test("a flag outranks the map's property", async () => {
  const forest = { ...area(0, 0, "", { cost: "3" }), width: 6 };
  const map = JSON.parse(tiledMap(["......", "......"], [forest]));
  const file = saved({ ...map, properties: property("walk.terrain", "stay") });
  const cost = async (...flags: string[]) =>
    JSON.parse(
      (await runPlaza(["path", file, "--from", "0,0", "--to", "5,0", "--json", ...flags])).stdout,
    ).cost;
  assert.equal(await cost(), 15);
  assert.ok((await cost("--terrain", "cheapest")) < 9);
});

test("a linked map finds its tileset beside its real place", async () => {
  const map = JSON.parse(tiledMap([".@"]));
  const tileset = JSON.stringify(map.tilesets[0]);
  const real = saved(
    { ...map, tilesets: [{ firstgid: 1, source: "t.tsj" }] },
    { "t.tsj": tileset },
  );
  const link = join(folderWith(), "link.tmj");
  symlinkSync(real, link);
  assert.equal(await check(link, "--grid"), ".@\n");
});

test("an object layer's exit makes doors, whatever the case or a final slash", async () => {
  const map = JSON.parse(tiledMap(["..."], [area(0, 0, "")]));
  map.layers[2].properties = property("exitUrl", "/rooms/cafe/");
  const report = await check(saved(map, { "Cafe.tmj": tiledMap(["."]) }));
  assert.match(report, /^doors .*cafe/m);
  assert.doesNotMatch(report, /nowhere/);
});

test("a blocked spawn area moves to a tile that touches it", async () => {
  const spawn = { ...area(1, 1, "spawn"), width: 4, height: 2 };
  const report = await check(saved(tiledMap([".@@@@@", "@@@@@@", "@@@@@."], [spawn])));
  assert.match(report, /^spawn +5,2/m);
});

test("a tile object whose image is missing has the size that its tileset states", async () => {
  const map = JSON.parse(tiledMap(["...", "..."]));
  const tiles = [{ id: 0, image: "gone.png", imagewidth: 1, imageheight: 1 }];
  map.tilesets.push({ firstgid: 2, name: "things", tilewidth: 3, tileheight: 3, tiles });
  map.layers.push({ type: "objectgroup", name: "collision", objects: [{ gid: 2, x: 0, y: 2 }] });
  assert.equal(await check(saved(map), "--grid"), "...\n@..\n");
});

test("a file named in Latin-1 is a room that can be entered", async () => {
  const folder = folderWith();
  writeFileSync(Buffer.from(join(folder, "café.map"), "latin1"), mapOf(["."]));
  const server = await startServer({ maps: [folder] });
  assert.equal((await Socket.join(server, { room: "café" })).welcome.room.id, "café");
  await server.stop();
});
