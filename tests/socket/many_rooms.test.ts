// A site with more rooms than it keeps loaded.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { metricsOf } from "../support/load.ts";
import { folderWith, mapOf, startServer } from "../support/plaza.ts";
import { call, type Json, openGround, Socket } from "../support/socket.ts";
import { tiledMap, tilesPng } from "../support/tiled.ts";

function withProperties(properties: Record<string, string>, change: Json = {}) {
  const list = Object.entries(properties).map(([name, value]) => ({ name, value }));
  return JSON.stringify({ ...JSON.parse(tiledMap(["...."])), properties: list, ...change });
}

const plain = Array.from({ length: 300 }, (_, i) => `room${`${i}`.padStart(3, "0")}`);
const folder = folderWith({
  ...Object.fromEntries(plain.map((id) => [`${id}.map`, mapOf(openGround(5, 5))])),
  "tiles.png": tilesPng,
  "annex.tmj": withProperties({}, { orientation: "hexagonal" }),
  "package.json": "{}",
  "attic.tmj": withProperties({ name: "Émile's attic" }),
  "vault.tmj": withProperties({ "room.access": "members" }),
  "broken.tmj": withProperties({}, { orientation: "hexagonal" }),
});
const server = await startServer({ maps: [folder], set: { "limits.idle_rooms": 2 } });

const loaded = async () => (await metricsOf(server.url)).plaza_loaded_rooms;
async function listed(query: string): Promise<string[]> {
  const { body } = await call(server, "GET", `/api/rooms?${query}`, undefined, null);
  return body.map(({ id }: Json) => id);
}

test("rooms are named and guarded by their maps while only the default one is loaded", async () => {
  assert.deepEqual(await listed(`q=${encodeURIComponent("éMILE")}`), ["attic"]);
  assert.deepEqual(await listed("id=VAULT"), []);
  assert.deepEqual(await listed("q=package"), []);
  assert.equal((await Socket.tryJoin(server, { room: "vault" })).code, "members_only");
  assert.equal(await loaded(), 1);
});

test("the directory has pages, and says which room is the default", async () => {
  assert.deepEqual(await listed("q=room&limit=2&after=room041"), ["room042", "room043"]);
  assert.deepEqual(await listed("q=room"), plain);
  const { body } = await call(server, "GET", "/api/rooms?id=", undefined, null);
  assert.deepEqual(body, [{ ...body[0], id: "attic", default: true }]);
  assert.equal((await call(server, "GET", "/api/rooms?limit=0")).status, 400);
});

test("a map that can't be a room is none, until it is mended", async () => {
  assert.equal((await Socket.tryJoin(server, { room: "broken" })).code, "no_room");
  await server.logged(/map skipped.*broken/);
  assert.deepEqual(await listed("id=broken"), []);

  writeFileSync(join(folder, "broken.tmj"), withProperties({}));
  await server.logged(/room opened.*broken/);
  await Socket.join(server, { room: "broken" });
});

test("a map that was out of reach for a moment comes back", async () => {
  const maps = folderWith(Object.fromEntries(plain.map((id) => [`maps/${id}.map`, mapOf(["."])])));
  const site = await startServer({ maps: [join(maps, "maps")] });
  renameSync(maps, `${maps}.away`);
  const { status } = await call(site, "GET", "/api/rooms/room007/grid");
  renameSync(`${maps}.away`, maps);
  assert.equal(status, 503);
  await eventually(() => Socket.join(site, { room: "room007" }));
});

test("rooms that were wanted once are let go, and one with a player is not", async () => {
  const ada = await Socket.join(server, { room: "room000" });
  for (const id of plain.slice(0, 60)) await call(server, "GET", `/api/rooms/${id}/grid`);

  await eventually(async () => assert.ok((await loaded()) <= 3 + 4 * 2, "Too many are loaded."));
  assert.equal((await ada.ask({ type: "move", to: [0, 0] })).type, "walk");
});

test("files that change or go are followed while their rooms aren't loaded", async () => {
  for (const id of plain.slice(100, 120)) rmSync(join(folder, `${id}.map`));
  for (const id of plain.slice(120, 140)) {
    writeFileSync(join(folder, `${id}.map`), withProperties({ "room.access": "members" }));
  }
  const left = [...plain.slice(0, 100), ...plain.slice(140)];
  await eventually(async () => assert.deepEqual(await listed("q=room"), left));
});

test("the system watches the folder", () => {
  const folder = `/proc/${server.child.pid}/fdinfo`;
  const descriptors = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  assert.ok(descriptors.some((text) => text.includes("inotify wd:")));
});
