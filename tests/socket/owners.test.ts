// What holds for those who own a room and are no builders.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builder, drawnWorld, putPlace, serveDrawn, uploadFile } from "../support/drawn_world.ts";
import { jwt } from "../support/members.ts";
import { type ServerOptions, startServer } from "../support/plaza.ts";
import { call, type Json, Socket } from "../support/socket.ts";
import { area, tiledMap, tilesPng } from "../support/tiled.ts";

const ada = jwt("ada");
const open = [".....", ".....", "....."];

/** Ada owns "mine", in which "darn" is blocked. */
async function serveOwnRoom(set: ServerOptions["set"] = {}) {
  const server = await serveDrawn(
    { hall: open, den: open },
    { "rooms.den.room.template": true, "rooms.den.chat.blocked_words": "darn", ...set },
  );
  const made = await call(server, "POST", "/api/rooms", { template: "den", id: "mine" }, ada);
  assert.equal(made.status, 201);
  return server;
}

test("an owner's reason for a kick is held to blocked words, blocks and a mute", async () => {
  const server = await serveOwnRoom();
  const owner = await Socket.join(server, { room: "mine", token: ada });
  const reasonHeard = async (reason: string, blocks = false) => {
    const guest = await Socket.join(server, { room: "mine" });
    if (blocks) await guest.ask({ type: "block", player: owner.you, blocked: true });
    await owner.ask({ type: "moderate", player: guest.you, action: "kick", reason });
    return (await guest.next("sanction")).reason;
  };
  assert.equal(await reasonHeard("Closing time"), "Closing time");
  assert.equal(await reasonHeard("Darn you"), "");
  assert.equal(await reasonHeard("Closing time", true), "");
  await call(server, "POST", "/api/people/member:ada/sanctions", { action: "mute" });
  assert.equal(await reasonHeard("Closing time"), "");
  await server.stop();
});

test("a room's own blocked words hold when its owner renames it, or names a meeting", async () => {
  const server = await serveOwnRoom();
  const answers = [
    await call(server, "PATCH", "/api/rooms/mine/settings", { "room.name": "Darn" }, ada),
    await putPlace(server, "mine/table", { tiles: [[1, 1]], meeting: "Darn" }, ada),
  ];
  assert.deepEqual(
    answers.map(({ body }) => body.rule),
    ["blocked_words", "blocked_words"],
  );
  await server.stop();
});

test("of all that an owner does, the audit log keeps only that they made the room", async () => {
  const server = await serveOwnRoom();
  const owner = await Socket.join(server, { room: "mine", token: ada });
  const guest = await Socket.join(server, { room: "mine" });
  const kick = await owner.ask({ type: "moderate", player: guest.you, action: "kick" });
  assert.equal(kick.type, "done");
  const rename = (token?: string) =>
    call(server, "PATCH", "/api/rooms/mine/settings", { "room.name": "Mine" }, token);
  assert.deepEqual([(await rename(ada)).status, (await rename()).status], [200, 200]);
  const { body } = await call(server, "GET", "/api/audit");
  assert.deepEqual(
    body.map(({ action, actor }: Json) => [action, actor === "member:ada"]),
    [
      ["settings", false],
      ["copy", true],
    ],
  );
  await server.stop();
});

test("an erased owner's room is no longer theirs, at once", async () => {
  const server = await serveOwnRoom();
  await Socket.join(server, { room: "mine" });
  await call(server, "DELETE", "/api/people/member:ada");
  assert.equal((await putPlace(server, "mine/sign", { tiles: [[1, 1]] }, ada)).status, 403);
  await server.stop();
});

test("the template's files take nothing of an owner's share", async () => {
  const server = await serveOwnRoom({ "limits.room_file_bytes": 8 << 20 });
  const picture = (bytes: number) => Buffer.concat([tilesPng, Buffer.alloc(bytes)]);
  assert.equal((await uploadFile(server, "den", picture(2 << 20), builder)).status, 201);
  await call(server, "POST", "/api/rooms", { template: "den", id: "heir" }, ada);
  assert.equal((await uploadFile(server, "heir", picture(600 << 10), ada)).status, 201);
  assert.equal((await uploadFile(server, "heir", picture(601 << 10), ada)).status, 400);
  await server.stop();
});

test("an owner can't take the id that a door of the host's waits for, loaded or not", async () => {
  const mapWithDoor = (door: string) => tiledMap(open, [area(4, 0, "", { door })]);
  const world = drawnWorld({ hall: open }, { "limits.idle_rooms": 0 });
  writeFileSync(join(world.maps[0], "den.tmj"), mapWithDoor("Attic.tmj#stairs"));
  let server = await startServer(world);
  const take = (id: string) => call(server, "POST", "/api/rooms", { template: "floor", id }, ada);
  const files = [{ name: "shed.tmj", base64: btoa(mapWithDoor("garden")) }];
  assert.equal(
    (await call(server, "PUT", "/api/rooms/shed", { map: "shed.tmj", files })).status,
    201,
  );
  await call(server, "POST", "/api/rooms", { template: "floor", id: "fair" });
  await putPlace(server, "fair/on", { tiles: [[4, 4]], door: { room: "day-two" } });
  await take("mine");
  await putPlace(server, "mine/on", { tiles: [[4, 4]], door: { room: "theirs" } }, ada);

  const refusals = () =>
    Promise.all(["attic", "garden", "day-two"].map(async (id) => (await take(id)).body.code));
  assert.deepEqual(await refusals(), ["exists", "exists", "exists"]);
  await server.stop();
  server = await startServer({ ...world, data: server.data });
  assert.deepEqual(await refusals(), ["exists", "exists", "exists"]);
  assert.equal((await take("theirs")).status, 201);
  await server.stop();
});
