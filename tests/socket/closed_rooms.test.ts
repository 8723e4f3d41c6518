// A room that was closed stays closed, or the host is told why it can't be.

import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { jwt, jwtSecret } from "../support/members.ts";
import { folderWith, refusalToStart, type Server, startServer } from "../support/plaza.ts";
import { call, type Json, openRooms, Socket, uploadRoom } from "../support/socket.ts";
import { tiledMap } from "../support/tiled.ts";

const maps = [openRooms("club", "hall", "vault")];
const configure = async (server: Server, room: string, values: Json) =>
  (await call(server, "PATCH", `/api/rooms/${room}/settings`, values)).status;

/** "welcome", or the code with which a new guest is turned away. */
async function knock(server: Server, room: string, password?: string) {
  const answer = await Socket.tryJoin(server, { room, password });
  return answer.code ?? answer.type;
}

test("a room's own password closes it, whatever had opened it before", async () => {
  const options = { maps, set: { "rooms.club.room.access": "open" } };
  let server = await startServer(options);
  await configure(server, "vault", { "room.access": "open" });
  for (const room of ["club", "vault"]) {
    assert.equal(await configure(server, room, { "room.password": "sesame" }), 200);
    assert.equal(await knock(server, room), "password");
  }
  await server.stop();

  server = await startServer({ ...options, data: server.data });
  for (const room of ["club", "vault"]) assert.equal(await knock(server, room), "password");
  assert.equal(await knock(server, "vault", "sesame"), "welcome");
  await server.stop();
});

test("the server's password yields only to a room's own open access", async () => {
  const server = await startServer({
    maps,
    set: { "room.access": "open", "room.password": "sesame", "rooms.hall.room.access": "open" },
  });
  assert.equal(await knock(server, "vault"), "password");
  assert.equal(await knock(server, "hall"), "welcome");
  await server.stop();
});

test("a change of access that contradicts itself, or locks everyone out, is refused", async () => {
  const server = await startServer({ maps });
  const change = (access?: string, password?: string | null) =>
    configure(server, "vault", { "room.access": access, "room.password": password });
  assert.equal(await change("password", "sesame"), 200);
  assert.deepEqual([await change(undefined, null), await change("open", "other")], [400, 400]);
  assert.equal(await knock(server, "vault"), "password");
  assert.equal(await knock(server, "vault", "sesame"), "welcome");

  // Opening drops the password, so there is none to go back to.
  assert.deepEqual([await change("open"), await change("password")], [200, 400]);
  assert.equal(await knock(server, "vault"), "welcome");
  await server.stop();
});

test("a setting that would close nothing stops the start", async () => {
  const empty = join(folderWith({ secret: "\n" }), "secret");
  for (const [key, value, cause] of [
    ["room.password_file", empty, /empty/],
    ["rooms.vault.room.password_file", empty, /empty/],
    ["auth.jwt_secret_file", empty, /empty/],
    ["rooms.attic.room.password", "sesame", /attic/],
    ["rooms.attic.room.access", "members", /attic/],
  ] as const) {
    assert.match(await refusalToStart({ maps, set: { [key]: value } }), cause);
  }
});

test("a map's property can close its room, and never opens it", async () => {
  const withAccess = (value: string) =>
    JSON.stringify({
      ...JSON.parse(tiledMap(["..."])),
      properties: [{ name: "room.access", type: "string", value }],
    });
  const folder = folderWith({ "club.tmj": withAccess("members"), "hall.tmj": withAccess("open") });
  for (const [set, room, answer] of [
    [{}, "club", "members_only"],
    [{ "room.access": "members" }, "hall", "members_only"],
    [{ "room.password": "sesame" }, "hall", "password"],
    [{ "room.password": "sesame" }, "club", "members_only"],
  ] as const) {
    const server = await startServer({ maps: [folder], set });
    assert.equal(await knock(server, room), answer);
    await server.stop();
  }
});

test("a room keeps what is stored of it when its file's name changes case", async () => {
  const folder = openRooms("hall", "vault");
  let server = await startServer({ maps: [folder] });
  await (await Socket.join(server, { room: "vault" })).ask({ type: "say", text: "Hello" });
  await configure(server, "vault", { "room.password": "sesame" });
  await call(server, "PATCH", "/api/rooms/vault/tiles", { tiles: [{ at: [0, 0], blocked: true }] });
  await server.stop();

  renameSync(join(folder, "vault.map"), join(folder, "Vault.map"));
  server = await startServer({ maps: [folder], data: server.data });
  assert.equal(await knock(server, "Vault"), "password");
  const { welcome } = await Socket.join(server, { room: "VAULT", password: "sesame" });
  assert.deepEqual([welcome.room.edits[0].at, welcome.history[0].text], [[0, 0], "Hello"]);
  await server.stop();
});

test("a room's id matches in any letter case and normal form", async () => {
  const files = ["École", "café".normalize("NFD")];
  const server = await startServer({
    maps: [openRooms(...files)],
    set: { "rooms.école.room.access": "members", "rooms.café.room.access": "members" },
  });
  for (const room of [...files, "ÉCOLE".normalize("NFD"), "Café"]) {
    assert.equal(await knock(server, room), "members_only", room);
    const grid = `/api/rooms/${room}/grid`;
    assert.equal((await call(server, "GET", grid)).status, 200, room);
    assert.equal((await call(server, "GET", grid, undefined, null)).status, 401, room);
  }
  await server.stop();
});

test("a password matches in any normal form", async () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "sésame".normalize(form));
  const server = await startServer({ maps, set: { "rooms.vault.room.password": composed } });
  await configure(server, "club", { "room.password": decomposed });
  assert.equal(await knock(server, "vault", decomposed), "welcome");
  assert.equal(await knock(server, "club", composed), "welcome");
  await server.stop();
});

test("an upload brings its settings, and is refused whole if one is bad", async () => {
  let server = await startServer({ maps });
  const settings = { "room.password": "sesame", "room.name": "The Attic" };
  assert.equal((await uploadRoom(server, "attic", { settings })).status, 201);
  assert.equal(await knock(server, "attic"), "password");
  const bad = await uploadRoom(server, "loft", { settings: { "room.access": "nobody" } });
  assert.deepEqual([bad.status, await knock(server, "loft")], [400, "no_room"]);
  await server.crash();

  server = await startServer({ maps, data: server.data });
  assert.equal(await knock(server, "attic"), "password");
  const { welcome } = await Socket.join(server, { room: "attic", password: "sesame" });
  assert.equal(welcome.room.name, "The Attic");
  await server.stop();
});

test("without a default room, newcomers land in the first that they may enter", async () => {
  const server = await startServer({ maps: [openRooms("hall")] });
  await uploadRoom(server, "board");
  await configure(server, "board", { "room.access": "members" });
  assert.equal((await Socket.join(server)).welcome.room.id, "hall");
  await server.stop();
});

test("the directory lists only rooms that the caller may enter or knock at", async () => {
  const set = {
    "auth.jwt_secret": jwtSecret,
    "rooms.club.room.access": "members",
    "rooms.vault.room.password": "sesame",
  };
  let server = await startServer({ maps, set });
  const listed = async (token: string | null) =>
    (await call(server, "GET", "/api/rooms", undefined, token)).body.map((room: Json) => room.id);
  const guest = await Socket.join(server, { room: "hall" });
  for (const token of [null, guest.welcome.token, guest.welcome.resume]) {
    assert.deepEqual(await listed(token), ["hall", "vault"]);
  }
  assert.deepEqual(await listed(jwt("bo")), ["club", "hall", "vault"]);
  await server.stop();

  server = await startServer({ maps, set: { ...set, "auth.guests": false } });
  assert.deepEqual(await listed(null), []);
  assert.deepEqual(await listed(jwt("bo")), ["club", "hall", "vault"]);
  await server.stop();
});
