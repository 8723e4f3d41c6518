// Rooms that are named, removed, and replaced by others of the same id.

import assert from "node:assert/strict";
import { test } from "node:test";
import { jwt, jwtSecret } from "../support/members.ts";
import { type Server, startServer } from "../support/plaza.ts";
import { call, type Json, openRooms, Socket, uploadRoom } from "../support/socket.ts";

const maps = [openRooms("hall")];

/** Gives a room a name, an edit and a line of chat. */
async function liveIn(server: Server, room: string) {
  await call(server, "PATCH", `/api/rooms/${room}/settings`, { "room.name": "Old" });
  await call(server, "PATCH", `/api/rooms/${room}/tiles`, { tiles: [{ at: [0, 0], cost: 2 }] });
  await (await Socket.join(server, { room })).ask({ type: "say", text: "A secret" });
}

async function contentOf(server: Server, id: string) {
  const { room, history } = (await Socket.join(server, { room: id })).welcome;
  return [room.name, room.edits.length, history.map((line: Json) => line.text)];
}

test("a new upload has nothing of an earlier room of its id, unless it asks to keep it", async () => {
  let server = await startServer({ maps: [openRooms("hall", "attic", "loft")] });
  await uploadRoom(server, "shed");
  for (const room of ["attic", "loft", "shed"]) await liveIn(server, room);
  await call(server, "DELETE", "/api/rooms/shed");
  await server.stop();

  async function checkRooms() {
    assert.deepEqual(await contentOf(server, "attic"), ["attic", 0, []]);
    assert.deepEqual(await contentOf(server, "shed"), ["shed", 0, []]);
    assert.deepEqual(await contentOf(server, "loft"), ["Old", 1, ["A secret"]]);
    await server.stop();
  }
  server = await startServer({ maps, data: server.data });
  for (const [room, keep] of [["attic"], ["shed"], ["loft", true]] as const) {
    assert.equal((await uploadRoom(server, room, { keep })).status, 201);
  }
  await checkRooms();
  server = await startServer({ maps, data: server.data });
  await checkRooms();
});

test("those in a removed room are told so, and go to another if one takes them", async () => {
  const set = { "auth.jwt_secret": jwtSecret, "rooms.hall.room.access": "members" };
  const server = await startServer({ maps, set });
  await uploadRoom(server, "attic");
  const member = await Socket.join(server, { room: "attic", token: jwt("bo") });
  const guest = await Socket.join(server, { room: "attic" });
  await call(server, "DELETE", "/api/rooms/attic");

  const closed = { type: "closed", room: "attic" };
  const isNews = (event: Json) => event.type === "closed" || event.type === "welcome";
  assert.deepEqual(await member.next(isNews), closed);
  assert.equal((await member.next(isNews)).room.id, "hall");
  assert.deepEqual([await guest.next("closed"), await guest.closed], [closed, 4004]);
  await server.stop();
});

test("a room's name isn't blank, and has at most 80 characters", async () => {
  const server = await startServer({ maps });
  for (const [name, status] of [
    ["   ", 400],
    ["x".repeat(81), 400],
    ["é".repeat(80), 200],
  ] as const) {
    const answer = await call(server, "PATCH", "/api/rooms/hall/settings", { "room.name": name });
    assert.equal(answer.status, status, name);
  }
  await server.stop();
});
