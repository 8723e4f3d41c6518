// Other people's worlds: served from a folder, checked, and uploaded.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { folderWith, mapOf, runPlaza, type Server, startServer } from "../support/plaza.ts";
import { call, type Json, openRooms, Socket } from "../support/socket.ts";
import { area, tiledMap, tilesPng } from "../support/tiled.ts";
import { asUpload, corridor, throughDoor, world } from "../support/worlds.ts";

async function listed(server: Server, query = ""): Promise<string[]> {
  const { body } = await call(server, "GET", `/api/rooms?${query}`, undefined, null);
  return body.map(({ id }: Json) => id);
}

async function assertJoinedUp(server: Server) {
  const ada = await Socket.join(server, { room: "lobby" });
  assert.equal(ada.welcome.room.name, "Harbour Club");
  assert.deepEqual(await throughDoor(ada), ["wings-library", [1, 0]]);
  assert.deepEqual(await throughDoor(ada), ["roof", [2, 0]]);
  assert.equal((await call(server, "GET", "/api/rooms/wings-library/images/0")).status, 200);
}

test("a folder is served as its author keeps it, and the log says what is left out", async () => {
  const server = await startServer({ maps: [folderWith(world)] });
  assert.deepEqual(await listed(server), ["lobby", "roof", "wings-library"]);
  assert.deepEqual(await listed(server, "id=base"), ["base"]);
  const { body } = await call(server, "GET", "/api/rooms?q=base");
  assert.deepEqual(body, [{ ...body[0], id: "base", listed: false }]);
  assert.deepEqual(await listed(server, "id="), ["lobby"]);
  await assertJoinedUp(server);
  await server.logged(/drafts\/next\.tmj: this map is left out.*--maps/);
  await server.logged(/door leads nowhere room=roof.*cellar/);
  assert.doesNotMatch(server.output.stderr, /tsconfig|nowhere room=(lobby|wings)/);
  await server.stop();
});

test("a subfolder's room comes and goes with its door, but not with a half-saved map", async () => {
  const folder = folderWith({ "lobby.tmj": corridor("#spawn"), "tiles.png": tilesPng });
  const server = await startServer({ maps: [folder] });
  mkdirSync(join(folder, "up"));
  writeFileSync(join(folder, "up/attic.tmj"), corridor("../lobby.tmj"));
  await server.logged(/attic\.tmj: this map is left out/);

  writeFileSync(join(folder, "lobby.tmj"), corridor("up/attic.tmj"));
  await server.logged(/room opened room=up-attic/);
  writeFileSync(join(folder, "lobby.tmj"), corridor("up/attic.tmj").slice(0, 200));
  await server.logged(/map not reloaded/);
  assert.deepEqual(await listed(server), ["lobby", "up-attic"]);
  assert.doesNotMatch(server.output.stderr, /map gone/);

  writeFileSync(join(folder, "lobby.tmj"), corridor("#spawn"));
  await server.logged(/room closed room=up-attic/);
  await server.stop();
});

test("a room that isn't loaded stays listed while its map is half saved", async () => {
  const folder = openRooms("hall", "yard", "zoo");
  const server = await startServer({ maps: [folder], set: { "limits.idle_rooms": 0 } });
  writeFileSync(join(folder, "yard.map"), "");
  await server.logged(/room=yard.*yard\.map/);
  assert.deepEqual(await listed(server), ["hall", "yard", "zoo"]);
  const { code, message } = await Socket.tryJoin(server, { room: "yard" });
  assert.equal(code, "unavailable");
  assert.match(message, /can't be read just now/);

  writeFileSync(join(folder, "yard.map"), mapOf([".."]));
  await eventually(() => Socket.join(server, { room: "yard" }));
  await server.stop();
});

test("newcomers land in a listed room that they can walk in, loaded or not", async () => {
  const folder = folderWith({
    "attic.map": mapOf(["@@", "@@"]),
    "booth.tmj": tiledMap([".@.."], [area(0, 0, "spawn")]),
    "den.map": mapOf([".."]),
    "lobby.map": mapOf([".."]),
  });
  for (const idle of [0, 32]) {
    const set = { "limits.idle_rooms": idle, "rooms.den.room.listed": false };
    const server = await startServer({ maps: [folder], set });
    assert.equal((await Socket.join(server)).welcome.room.id, "lobby");
    await server.stop();
  }
});

test("an embedded image is served", async () => {
  const map = tiledMap([".."]).replace("tiles.png", `data:;base64,${tilesPng.toString("base64")}`);
  const server = await startServer({ maps: [folderWith({ "room.tmj": map })] });
  const response = await fetch(`${server.url}/api/rooms/room/images/0`);
  assert.equal(response.headers.get("content-type"), "image/png");
  assert.deepEqual(Buffer.from(await response.arrayBuffer()), tilesPng);
  await server.stop();
});

test("plaza map check sees a folder as serve does, and one map among its neighbours", async () => {
  const folder = folderWith(world);
  const { status, stdout } = await runPlaza(["map", "check", folder, "--json"]);
  const { rooms, warnings } = JSON.parse(stdout);
  assert.equal(status, 0);
  assert.deepEqual(
    rooms.map((room: Json) => [room.id, room.doors[0].room, /nowhere/.test(room.warnings)]),
    [
      ["base", "cellar", true],
      ["lobby", "wings-library", false],
      ["roof", "cellar", true],
      ["wings-library", "roof", false],
    ],
  );
  assert.match(warnings.join(), /drafts\/next\.tmj/);
  for (const map of ["lobby.tmj", "wings/library.tmj"]) {
    assert.doesNotMatch((await runPlaza(["map", "check", join(folder, map)])).stdout, /nowhere/);
  }

  writeFileSync(join(folder, "wings/library.tmj"), "{");
  const broken = await runPlaza(["map", "check", folder]);
  assert.equal(broken.status, 2);
  assert.match(broken.stdout, /leads nowhere: that map can't be loaded/);
  assert.match(broken.stderr, /library\.tmj:1: the JSON is cut short/);
});

test("a world is uploaded whole, and is still joined up after a crash", async () => {
  const options = { maps: [openRooms("hall")], data: folderWith() };
  const server = await startServer(options);
  const files = asUpload({ ...world, ".DS_Store": "x" }, "club-main/");
  files.push(...asUpload({ "__MACOSX/club-main/._lobby.tmj": "x" }));
  const upload = async (more: Json) =>
    (await call(server, "POST", "/api/worlds", { files, ...more })).body;

  const checked = await upload({ check: true });
  assert.deepEqual(
    checked.rooms.map(({ id, name, replaces }: Json) => [id, name, replaces]),
    [
      ["base", "base", false],
      ["lobby", "Harbour Club", false],
      ["roof", "roof", false],
      ["wings-library", "wings-library", false],
    ],
  );
  assert.match(checked.rooms[2].warnings.join(), /leads nowhere.*cellar/);
  assert.match(checked.warnings.join(), /^drafts\/next\.tmj/);
  assert.deepEqual(await listed(server), ["hall"]);

  assert.deepEqual(await upload({ settings: { "walk.speed": 50 } }), checked);
  assert.ok((await upload({ check: true })).rooms.every(({ replaces }: Json) => replaces));
  await server.crash();

  const again = await startServer({ ...options, set: { "limits.idle_rooms": 0 } });
  assert.deepEqual(await listed(again), ["hall", "lobby", "roof", "wings-library"]);
  assert.equal((await Socket.join(again, { room: "base" })).welcome.room.speed, 50);
  await assertJoinedUp(again);
  await again.stop();
});

test("a world is refused whole if a copy has one of its ids", async () => {
  const server = await startServer({ maps: [openRooms("hall")] });
  await call(server, "POST", "/api/rooms", { template: "hall", id: "roof", listed: true });
  const { body } = await call(server, "POST", "/api/worlds", { files: asUpload(world) });
  assert.match(body.message, /^The room roof was made from a template/);
  assert.deepEqual(await listed(server), ["hall", "roof"]);
  await server.stop();
});

test("a world that can't be taken changes nothing", async () => {
  const server = await startServer({ maps: [openRooms("roof")] });
  for (const [body, cause] of [
    [{ files: asUpload(world) }, /The room roof comes from a map file/],
    [{ files: asUpload(world), settings: { "walk.sped": 1 } }, /walk\.speed/],
    [{ files: asUpload({ "notes.txt": "Hello" }) }, /no map among the files/],
    [{ files: asUpload({ "a.tmj": "{" }) }, /a\.tmj:1: the JSON is cut short/],
    [{ files: asUpload(world, "../") }, /inside the upload/],
    [{ files: [] }, /no map among the files/],
  ] as const) {
    const answer = await call(server, "POST", "/api/worlds", body);
    assert.equal(answer.status, 400);
    assert.match(answer.body.message, cause);
  }
  assert.deepEqual(await listed(server), ["roof"]);
  await server.stop();
});
