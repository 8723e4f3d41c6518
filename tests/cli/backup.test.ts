// Backing up under load, and restoring, are in tests/socket/durability.test.ts.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, mapOf, runPlaza, startServer } from "../support/plaza.ts";

const maps = [folderWith({ "hall.map": mapOf([".."]) })];

async function stoppedServersData(args: string[] = []) {
  const server = await startServer({ maps, args, set: { "auth.admin_token": "" } });
  await server.stop();
  return server.data;
}
const data = await stoppedServersData();

test("copies the database and the admin token, for the owner's eyes only", async () => {
  const backup = join(folderWith(), "备份/monday");
  const { status, stderr } = await runPlaza(["backup", backup, "--data", data]);
  assert.equal(status, 0, stderr);
  assert.deepEqual(readdirSync(backup), ["admin-token", "plaza.db"]);
  const modes = [".", "admin-token", "plaza.db"].map(
    (name) => statSync(join(backup, name)).mode & 0o777,
  );
  assert.deepEqual(modes, [0o700, 0o600, 0o600]);
  assert.deepEqual(
    readFileSync(join(backup, "admin-token")),
    readFileSync(join(data, "admin-token")),
  );
});

test("copies a database that a URL names, into an empty folder", async () => {
  const args = ["--database", `sqlite:${join(folderWith(), "town.db")}`];
  const backup = folderWith();
  const { status, stderr } = await runPlaza([
    "backup",
    backup,
    "--data",
    await stoppedServersData(args),
    ...args,
  ]);
  assert.equal(status, 0, stderr);
  assert.deepEqual(readdirSync(backup), ["admin-token", "plaza.db"]);
});

test("replaces nothing", async () => {
  const used = folderWith({ "admin-token": "mine" });
  for (const target of [used, join(used, "admin-token"), data]) {
    const { status, stderr } = await runPlaza(["backup", target, "--data", data]);
    assert.equal(status, 2);
    assert.match(stderr, /Name a new folder/);
  }
  assert.equal(readFileSync(join(used, "admin-token"), "utf8"), "mine");
});

test("a backup that fails says why, and leaves nothing that looks like one", async () => {
  const cases: [string, string[], RegExp][] = [
    [folderWith(), [], /There is no database at .*plaza\.db/],
    [folderWith({ "plaza.db": "Milk and eggs", "admin-token": "mine" }), [], /isn't a database/],
    [data, ["prlimit", "--fsize=40000"], /disk is full/],
  ];
  for (const [source, through, cause] of cases) {
    const backup = join(folderWith(), "monday");
    const { status, stderr } = await runPlaza(["backup", backup, "--data", source], { through });
    assert.equal(status, 2);
    assert.match(stderr, cause);
    assert.ok(!existsSync(backup));
  }
});
