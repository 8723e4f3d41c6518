// Writes the files in `worlds`. They stand for data that hosts have, so only the first release
// (commit 4097136) may make them:
//   PLAZA_PROGRAM=ITS_PROGRAM node --import tsx tests/upgrade/make_worlds.ts
//   npx biome format --write tests/upgrade

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { secret } from "../cluster/cluster.ts";
import { jwt } from "../support/members.ts";
import { runPlaza, type Server, startServer } from "../support/plaza.ts";
import { startPostgres } from "../support/postgres.ts";
import { call, type Json, personOf, Socket } from "../support/socket.ts";
import { tiledMap, tilesPng } from "../support/tiled.ts";
import {
  bannedAddress,
  fileOf,
  type Kind,
  lists,
  maps,
  password,
  set,
  type World,
} from "./world.ts";

async function liveIn(server: Server, adminToken: string): Promise<World> {
  const world: World = { time: 0, adminToken, people: {}, answers: {}, rooms: {} };
  async function asAdmin(method: string, path: string, body?: Json) {
    const answer = await call(server, method, path, body, adminToken);
    assert.ok(answer.status < 300, answer.body.message);
    return answer.body;
  }
  const ask = async (socket: Socket, request: Json) =>
    assert.notEqual((await socket.ask(request)).type, "error");
  const route = async (socket: Socket) =>
    `/api/people/${await personOf(server, socket, adminToken)}`;

  async function enter(name: string, fields: Json, role = "visitor", options = {}) {
    const socket = await Socket.join(server, { name, ...fields }, options);
    if (role !== "visitor") await asAdmin("PUT", `${await route(socket)}/role`, { role });
    const { you, token, resume, room } = socket.welcome;
    const place = { room: room.id, at: socket.arrival, present: true };
    world.people[name] = { name, look: fields.look, role, you, token, resume, ...place };
    return socket;
  }
  async function depart(socket: Socket, how = () => socket.leave()) {
    await how();
    await socket.closed;
    world.people[socket.self.name].present = false;
  }
  const sanction = async (socket: Socket, measure: Json) =>
    asAdmin("POST", `${await route(socket)}/sanctions`, measure);

  const files = [
    { name: "attic.tmj", base64: btoa(tiledMap(["...@", "...."])) },
    { name: "tiles.png", base64: tilesPng.toString("base64") },
  ];
  await asAdmin("PUT", "/api/rooms/attic", { map: "attic.tmj", files });
  for (const [room, settings, tile] of [
    ["attic", { "room.password": password, "room.name": "The Attic" }, { cost: 2.5 }],
    ["Vault", { "room.access": "members", "walk.speed": 7 }, { blocked: true }],
    ["hall", { "room.name": "大厅" }, { blocked: true, furniture: "plant" }],
  ] as const) {
    await asAdmin("PATCH", `/api/rooms/${room}/settings`, settings);
    await asAdmin("PATCH", `/api/rooms/${room}/tiles`, { tiles: [{ at: [0, 0], ...tile }] });
  }
  await asAdmin("PUT", "/api/people/member:Noel/role", { role: "moderator" });

  const admin = await Socket.join(server, { name: "Admin", token: adminToken });
  const ada = await enter("Ada", { at: [1, 3], look: "red" }, "builder");
  const bo = await enter("Bo", { at: [4, 4], look: "blue" }, "moderator");
  const cy = await enter("Cy", { at: [3, 1] });
  const dee = await enter("Dee", {}, "visitor", bannedAddress);
  const fay = await enter("Fay", {});
  const eve = await enter("Eve", { at: [4, 0] });
  const mia = await enter("Mia", { token: jwt("Mia"), room: "attic", password, at: [2, 1] });
  const max = await enter("Max", { token: jwt("Max"), room: "Vault", at: [3, 4] }, "builder");
  // The highest id is of someone who has left.
  const gus = await enter("Gus", { at: [0, 4] });

  await ask(eve, { type: "say", text: 'It\'s "rude" 👩‍🚀' });
  await ask(cy, { type: "say", text: "Hello" });
  await ask(mia, { type: "say", text: "Up here" });
  await ask(max, { type: "say", text: "Members only" });
  for (const other of [eve, cy]) {
    await ask(ada, { type: "report", player: other.you, reason: `About ${other.self.name}` });
  }
  await asAdmin("POST", "/api/reports/2/resolve");
  for (const { you } of [eve, gus]) await ask(ada, { type: "block", player: you, blocked: true });
  await ask(bo, { type: "block", player: eve.you, blocked: true });
  await ask(bo, {
    type: "moderate",
    player: cy.you,
    action: "mute",
    reason: "Loud",
    seconds: 9000,
  });
  await depart(dee, () => sanction(dee, { action: "ban", reason: "Spam", by_address: true }));
  await depart(fay, () => sanction(fay, { action: "ban", reason: "Fraud", seconds: 9000 }));
  for (const socket of [bo, max, gus]) await depart(socket);

  for (const id of ["attic", "Vault", "hall"]) {
    const { room, history } = await admin.ask({ type: "visit", room: id });
    const lines = history.map(({ name, text, at }: Json) => ({ name, text, at }));
    world.rooms[id] = { name: room.name, speed: room.speed, edits: room.edits, history: lines };
  }
  for (const path of lists) world.answers[path] = await asAdmin("GET", path);
  await server.stop();
  return { ...world, time: Date.now() };
}

function dumpSqlite(data: string) {
  const dump = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
for name in "application_id", "user_version":
    print(f"PRAGMA {name} = {db.execute('PRAGMA ' + name).fetchone()[0]};")
# In the order of their creation, which iterdump doesn't keep.
for (sql,) in db.execute("SELECT sql FROM sqlite_schema WHERE sql NOT LIKE '%sqlite_sequence%'"):
    print(sql + ";")
for line in db.iterdump():
    if line.startswith(("INSERT", "DELETE")): print(line)`;
  return execFileSync("python3", ["-X", "utf8", "-c", dump, join(data, "plaza.db")]).toString();
}

function dumpPostgres(url: string) {
  const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", url]).toString();
  return dump.replace(/^(--.*|\\.*|)\n/gm, "");
}

const postgres = await startPostgres();
for (const kind of ["sqlite", "postgres", "cluster"] satisfies Kind[]) {
  const url = kind === "sqlite" ? undefined : (await postgres.newDatabase()).url;
  const args = url ? ["--database", url] : [];
  const more = { "cluster.secret": kind === "cluster" ? secret : "" };
  const server = await startServer({ maps, args, set: { ...set, ...more } });
  const { stdout } = await runPlaza(["admin-token", "--data", server.data, ...args]);
  writeFileSync(fileOf(kind, "json"), JSON.stringify(await liveIn(server, stdout.trim())));
  writeFileSync(fileOf(kind, "sql"), url ? dumpPostgres(url) : dumpSqlite(server.data));
}
