import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, runPlaza } from "../support/plaza.ts";

test("prints one token for a folder, and says when it had to make it", async () => {
  const data = join(folderWith(), "data");
  const first = await runPlaza(["admin-token", "--data", data]);
  assert.equal(first.status, 0);
  assert.match(first.stdout, /^\w{32}\n$/);
  assert.match(first.stderr, /Made a new token/);
  assert.deepEqual(await runPlaza(["admin-token", "--data", data]), { ...first, stderr: "" });
});

test("prints the setting where there is one, and stores nothing", async () => {
  const data = folderWith();
  const env = { PLAZA_AUTH_ADMIN_TOKEN: "the-token-in-the-settings" };
  const { stdout } = await runPlaza(["admin-token", "--data", data], { env });
  assert.equal(stdout, "the-token-in-the-settings\n");
  assert.deepEqual(readdirSync(data), []);
});

test("refuses a token file that is blank, and leaves it", async () => {
  const data = folderWith({ "admin-token": "\n" });
  const { status, stdout, stderr } = await runPlaza(["admin-token", "--data", data]);
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /admin-token must hold the admin token/);
  assert.equal(readFileSync(join(data, "admin-token"), "utf8"), "\n");
});
