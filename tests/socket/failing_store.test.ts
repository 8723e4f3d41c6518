// While the store fails, moderation still works, and nothing is said to be stored that isn't.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { adminToken, type Server, startServer } from "../support/plaza.ts";
import { call, type Json, openRooms, personOf, Socket } from "../support/socket.ts";

const maps = [openRooms("hall")];

/** Sends SIGTERM. */
async function timeStop(server: Server) {
  const start = performance.now();
  server.child.kill("SIGTERM");
  return { status: await server.ended, seconds: (performance.now() - start) / 1000 };
}

test("on a full disk moderation acts at once, says so, and is stored later", async () => {
  let server = await startServer({ maps });
  const admin = await Socket.join(server, { token: adminToken });
  const [kicked, banned, muted, pardoned] = await Promise.all(
    ["Kicked", "Banned", "Muted", "Pardoned"].map((name) => Socket.join(server, { name })),
  );
  const route = async (socket: Socket) => `/api/people/${await personOf(server, socket)}/sanctions`;
  const say = (socket: Socket) => socket.ask({ type: "say", text: "Hello" });
  await call(server, "POST", await route(pardoned), { action: "mute" });

  server.limitFiles(0);
  for (const { status, body } of [
    await call(server, "POST", await route(kicked), { action: "kick" }),
    await call(server, "POST", await route(banned), { action: "ban" }),
    await call(server, "DELETE", `${await route(pardoned)}/mute`),
  ]) {
    assert.deepEqual([status, body.stored, typeof body.message], [202, false, "string"]);
  }
  const done = await admin.ask({ type: "moderate", player: muted.you, action: "mute" });
  assert.deepEqual([done.type, done.stored], ["done", false]);
  assert.deepEqual([await kicked.closed, await banned.closed], [4003, 4003]);
  assert.deepEqual([(await say(muted)).code, (await say(pardoned)).type], ["muted", "said"]);
  assert.equal((await Socket.tryJoin(server, { token: banned.welcome.token })).code, "banned");

  const logged = server.output.stderr.length;
  server.limitFiles("unlimited");
  await server.logged(/the store works again/, logged);
  await server.crash();
  server = await startServer({ maps, data: server.data });
  const list = async (path: string, line: (entry: Json) => string) =>
    (await call(server, "GET", path)).body.map(line).sort();
  assert.deepEqual(await list("/api/sanctions", ({ kind, name }) => `${kind} ${name}`), [
    "ban Banned",
    "mute Muted",
  ]);
  const acts = await list("/api/audit", ({ action }) => action);
  assert.deepEqual(acts, ["ban", "kick", "mute", "mute", "unmute"]);
  await server.stop();
});

test("on a full disk a block and a role are refused, but a newcomer gets in", async () => {
  const server = await startServer({ maps });
  const [ada, bo] = [await Socket.join(server), await Socket.join(server)];
  const role = `/api/people/${await personOf(server, bo)}/role`;
  server.limitFiles(0);
  assert.equal(
    (await ada.ask({ type: "block", player: bo.you, blocked: true })).code,
    "unavailable",
  );
  assert.equal((await call(server, "PUT", role, { role: "admin" })).status, 503);
  assert.ok((await Socket.join(server)).you > bo.you);

  await bo.ask({ type: "say", text: "Hello" });
  assert.equal((await ada.next("said")).text, "Hello");
  assert.equal((await call(server, "GET", "/api/audit", undefined, bo.welcome.resume)).status, 403);
  assert.equal((await timeStop(server)).status, 1, "the line of chat is lost");
});

test("a save that failed doesn't undo a later demotion", async () => {
  let server = await startServer({ maps });
  const [watcher, mod] = [await Socket.join(server), await Socket.join(server)];
  const path = `/api/people/${await personOf(server, mod)}/role`;
  const grant = async (role: string) =>
    assert.equal((await call(server, "PUT", path, { role })).status, 204);
  await grant("moderator");
  await mod.ask({ type: "move", to: [0, 0] });

  server.limitFiles(0);
  await mod.leaveInSightOf(watcher);
  await server.logged(/the store failed/);
  server.limitFiles("unlimited");
  await eventually(() => grant("visitor"));
  await server.stop();

  server = await startServer({ maps, data: server.data });
  assert.equal((await Socket.join(server, { token: mod.welcome.token })).welcome.role, "visitor");
  await server.stop();
});

test("with its database locked a server stops within 10 s, and its status tells of the loss", async (t) => {
  const server = await startServer({ maps });
  const ada = await Socket.join(server);
  const lock = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1], timeout=30)
db.execute("BEGIN IMMEDIATE")
print("locked", flush=True)
sys.stdin.read()`;
  const locker = spawn("python3", ["-c", lock, join(server.data, "plaza.db")]);
  t.after(() => locker.stdin.end());
  await once(locker.stdout, "readable");
  assert.match(`${locker.stdout.read()}`, /locked/);

  assert.equal((await ada.ask({ type: "say", text: "Never stored" })).type, "said");
  const { status, seconds } = await timeStop(server);
  assert.ok(status === 1 && seconds < 10, `status ${status} after ${seconds} s`);
});

test("a stop doesn't wait for passwords that are queued", async () => {
  const server = await startServer({ maps, set: { "room.password": "sesame" } });
  const crowd = await Promise.all(Array.from({ length: 250 }, () => Socket.open(server)));
  for (const socket of crowd) socket.send({ type: "join", name: "Ada", password: "sesame" });
  await Promise.any(crowd.map((socket) => socket.next("welcome")));

  // Checking them all takes over twice as long as is allowed here.
  const { status, seconds } = await timeStop(server);
  assert.ok(status === 0 && seconds < 5, `status ${status} after ${seconds} s`);
});
