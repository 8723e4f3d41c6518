import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, runPlaza, top } from "../support/plaza.ts";

test("prints each value with its origin, and hides secrets", async () => {
  const file = join(
    folderWith({ "plaza.toml": "[walk]\nspeed = 1\nspread = true\n" }),
    "plaza.toml",
  );
  const env = {
    PLAZA_WALK_SPEED: "2",
    PLAZA_LISTEN_PORT: "1",
    PLAZA_AUTH_ADMIN_TOKEN: "hush",
    PLAZA_PORT: "x",
  };
  const { status, stdout, stderr } = await runPlaza(["config", "--config", file, "--port", "2"], {
    env,
  });
  assert.equal(status, 0);
  assert.match(stdout, /^listen.port = "2" +# --port$/m);
  assert.match(stdout, /^walk.speed = "2" +# PLAZA_WALK_SPEED$/m);
  assert.match(stdout, /^walk.spread = "true" +# .*plaza.toml:3$/m);
  assert.doesNotMatch(stdout, /hush/);
  assert.match(stderr, /warning: .*PLAZA_PORT/);
});

test("the manual lists every setting as it is", async () => {
  const { stdout } = await runPlaza(["config", "--reference"]);
  const manual = readFileSync(join(top, "docs/settings.md"), "utf8");
  assert.equal(
    manual.slice(manual.indexOf("| key | default |")),
    stdout,
    "Replace the last table of docs/settings.md with the output of `plaza config --reference`.",
  );
});
