// The promises of docs/storage.md, tried on the real program.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { eventually } from "../support/eventually.ts";
import {
  adminToken,
  folderWith,
  mapOf,
  runPlaza,
  type Server,
  startServer,
} from "../support/plaza.ts";
import { call, openGround, Socket } from "../support/socket.ts";

const width = 128;
/** People walk in the middle rows. Each of the outer ones has an editor. */
const editedRows = [0, 1, 7, 8];
const maps = [folderWith({ "hall.map": mapOf(openGround(width, 9)) })];
const set = { "limits.connections_per_address": 0, "limits.moves_per_second": 0 };
const serve = (data?: string) => startServer({ maps, set, data });

const seeded = (seed: string) =>
  createHash("shake256", { outputLength: width }).update(seed).digest();

/** Writes a whole row again and again, each time with a pattern that tells which edit it was. */
class Editor {
  acknowledged = 0;

  constructor(readonly y: number) {}

  pattern(edit: number) {
    if (edit === 0) return ".".repeat(width);
    return Array.from(seeded(`${this.y} ${edit}`), (byte) => (byte % 2 ? "@" : ".")).join("");
  }

  async edit(server: Server, token = adminToken) {
    const tiles = Array.from(this.pattern(this.acknowledged + 1), (tile, x) => ({
      at: [x, this.y],
      blocked: tile === "@" || null,
    }));
    const answer = await call(server, "PATCH", "/api/rooms/hall/tiles", { tiles }, token);
    if (answer.status === 200) this.acknowledged += 1;
    return answer;
  }

  async editWell(server: Server, token?: string) {
    const { status, body } = await this.edit(server, token);
    assert.equal(status, 200, body.message);
  }

  async editUntilKilled(server: Server, token?: string) {
    try {
      for (;;) await this.editWell(server, token);
    } catch (error) {
      if (!server.child.killed || error instanceof assert.AssertionError) throw error;
    }
  }

  /** Which edit the server has. Fails unless it is a whole one, from `first` to `last`. */
  async storedEdit(server: Server, first = this.acknowledged, last = first) {
    const { rows } = (await call(server, "GET", "/api/rooms/hall/grid", undefined, null)).body;
    for (let edit = first; edit <= last; edit += 1) {
      if (rows[this.y] === this.pattern(edit)) return edit;
    }
    return assert.fail(`Row ${this.y} is none of edits ${first} to ${last}: ${rows[this.y]}`);
  }
}

test("kill -9 in a stream of edits loses none that was acknowledged, and halves none", async (t) => {
  const editors = editedRows.map((y) => new Editor(y));
  let server = await serve();
  t.after(() => server.crash());
  for (const moment of seeded("kills").subarray(0, 20)) {
    await Promise.all(editors.map((editor) => editor.editWell(server)));
    await Promise.all([
      ...editors.map((editor) => editor.editUntilKilled(server)),
      delay(moment / 2).then(server.crash),
    ]);

    server = await serve(server.data);
    for (const editor of editors) {
      const inFlight = editor.acknowledged + 1;
      editor.acknowledged = await editor.storedEdit(server, editor.acknowledged, inFlight);
    }
  }
  await server.stop();
});

test("a full disk fails an edit, people walk on, and edits work again once there is space", async (t) => {
  const server = await serve();
  t.after(server.crash);
  const ada = await Socket.join(server);
  const editor = new Editor(0);
  await editor.editWell(server);

  // The first limit cuts a write short. The second allows none, like a read-only disk.
  for (const bytes of [statSync(join(server.data, "plaza.db-wal")).size + 100, 0]) {
    server.limitFiles(bytes);
    const { status, body } = await editor.edit(server);
    assert.equal(status, 503);
    assert.match(body.message, /disk is full/);
    await editor.storedEdit(server);

    const { path } = await ada.ask({ type: "move", to: [9, 4] });
    assert.deepEqual(path.at(-1).slice(0, 2), [9, 4]);
  }

  server.limitFiles("unlimited");
  const other = new Editor(8);
  await eventually(() => other.editWell(server));
  await server.crash();
  const again = await serve(server.data);
  t.after(again.crash);
  await editor.storedEdit(again);
  await other.storedEdit(again);
  await again.stop();
});

const tryToServe = (data: string, ...more: string[]) =>
  runPlaza(["serve", "--port", "0", "--maps", ...maps, "--data", data, ...more]);

test("a second server on a folder is refused, and the first goes on", async (t) => {
  const server = await serve();
  t.after(server.crash);
  const { status, stdout, stderr } = await tryToServe(server.data);
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /Another server is already using/);
  await new Editor(0).editWell(server);
  await server.stop();
});

test("data from a newer version is refused untouched", async () => {
  const server = await serve();
  await server.stop();
  const file = join(server.data, "plaza.db");
  const newer = readFileSync(file);
  const userVersionOffset = 60; // In SQLite's file header.
  newer.writeUInt32BE(1000, userVersionOffset);
  writeFileSync(file, newer);
  const names = readdirSync(server.data);

  const { status, stderr } = await tryToServe(server.data);
  assert.equal(status, 2);
  assert.match(stderr, /newer version of Plaza/);
  assert.ok(readFileSync(file).equals(newer));
  assert.deepEqual(readdirSync(server.data), names);
});

test("an unknown kind of database is refused without showing its password", async () => {
  const url = "mysql://ada:hunter2@localhost/plaza";
  const { status, stderr } = await tryToServe(folderWith(), "--database", url);
  assert.equal(status, 2);
  assert.match(stderr, /can't use a mysql/);
  assert.doesNotMatch(stderr, /hunter2/);
});

test("a backup made in a stream of edits restores them whole, with the admin token", async (t) => {
  const withStoredToken = { maps, set: { ...set, "auth.admin_token": "" } };
  const server = await startServer(withStoredToken);
  t.after(server.crash);
  const token = (await runPlaza(["admin-token", "--data", server.data])).stdout.trim();
  const editors = editedRows.map((y) => new Editor(y));
  await Promise.all(editors.map((editor) => editor.editWell(server, token)));

  const backup = join(folderWith(), "monday");
  const before = editors.map((editor) => editor.acknowledged);
  const [{ status, stderr }] = await Promise.all([
    runPlaza(["backup", "--data", server.data, backup]).finally(server.crash),
    ...editors.map((editor) => editor.editUntilKilled(server, token)),
  ]);
  assert.equal(status, 0, stderr);

  const data = join(folderWith(), "restored");
  cpSync(backup, data, { recursive: true });
  const restored = await startServer({ ...withStoredToken, data });
  t.after(restored.crash);
  for (const [i, editor] of editors.entries()) {
    await editor.storedEdit(restored, before[i], editor.acknowledged + 1);
    await editor.editWell(restored, token);
  }
  await restored.stop();
});
