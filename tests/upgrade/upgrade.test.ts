// What the first release stored opens whole.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { secret } from "../cluster/cluster.ts";
import { jwt } from "../support/members.ts";
import { refusalToStart, runPlaza, type Server, startServer } from "../support/plaza.ts";
import { startPostgres } from "../support/postgres.ts";
import { call, type Json, Socket } from "../support/socket.ts";
import { tilesPng } from "../support/tiled.ts";
import {
  bannedAddress,
  lists,
  maps,
  oldDatabase,
  oldFolder,
  password,
  set,
  type World,
} from "./world.ts";

const postgres = await startPostgres();

/** Compares lists in the fields that the release had, since later versions may add others. */
function checkEntries(entries: Json[], old: Json[]) {
  const oldFields = (entry: Json, index: number) =>
    Object.fromEntries(Object.keys(old[index] ?? entry).map((key) => [key, entry[key]]));
  assert.deepEqual(entries.map(oldFields), old);
}

/** The admin calls the first server, and people join at the last. */
async function checkWorld(t: TestContext, world: World, ...servers: Server[]) {
  const [server, door] = [servers[0], servers[servers.length - 1]];
  const { people, adminToken } = world;
  const get = async (path: string) => (await call(server, "GET", path, undefined, adminToken)).body;
  const tokenOf = (name: string) => people[name].token ?? jwt(name);
  const highestOldId = Math.max(...Object.values(people).map((person) => person.you));
  const back: Record<string, Socket> = {};

  await t.test("sanctions, reports and the audit log", async () => {
    const byContent = (list: Json[]) => [...list].sort((a, b) => a.name.localeCompare(b.name));
    for (const path of lists) {
      const inOrder = path === "/api/sanctions" ? byContent : (list: Json[]) => list;
      checkEntries(inOrder(await get(path)), inOrder(world.answers[path]));
    }
  });

  await t.test("rooms, with their settings, edits, chat and images", async () => {
    for (const [id, old] of Object.entries(world.rooms)) {
      const admin = await Socket.join(door, { token: adminToken, room: id });
      const { room, history } = admin.welcome;
      assert.deepEqual([room.name, room.speed, room.edits], [old.name, old.speed, old.edits]);
      checkEntries(history, old.history);
      await admin.leave();
    }
    const headers = { Authorization: `Bearer ${adminToken}` };
    const image = await fetch(`${server.url}/api/rooms/attic/images/0`, { headers });
    assert.deepEqual(Buffer.from(await image.arrayBuffer()), tilesPng);
  });

  await t.test("closed rooms", async () => {
    assert.equal((await Socket.tryJoin(door, { room: "Vault" })).code, "members_only");
    assert.equal((await Socket.tryJoin(door, { room: "attic", password: "x" })).code, "password");
    assert.equal((await Socket.tryJoin(door, { room: "attic", password })).type, "welcome");
  });

  await t.test("old resume secrets are dead", async () => {
    for (const { resume } of [people.Ada, people.Mia, people.Gus]) {
      assert.equal((await Socket.tryJoin(door, { name: undefined, resume })).code, "bad_token");
    }
  });

  await t.test("people, with their names, looks, roles and places", async () => {
    for (const name of ["Eve", "Gus", "Cy", "Bo", "Ada", "Mia", "Max"]) {
      const old = people[name];
      const key = old.room === "attic" ? { room: old.room, password } : {};
      back[name] = await Socket.join(door, { name: undefined, token: tokenOf(name), ...key });
      const { self, welcome, arrival } = back[name];
      assert.deepEqual(
        [self.name, self.look, welcome.role, welcome.room.id.toLowerCase(), arrival],
        [name, old.look, old.role, old.room.toLowerCase(), old.at],
      );
    }
    const neverCame = await Socket.join(door, { token: jwt("Noel") });
    assert.equal(neverCame.welcome.role, "moderator");
  });

  await t.test("those who were present keep their ids, and nobody gets another's", async () => {
    const ids = [(await Socket.join(door)).you];
    assert.ok(ids[0] > highestOldId, `a newcomer has ${ids[0]}`);
    for (const [name, { you }] of Object.entries(back)) {
      const isAllowed = you === people[name].you || (!people[name].present && you > highestOldId);
      assert.ok(isAllowed, `${name} had ${people[name].you}, and has ${you}`);
      ids.push(you);
    }
    assert.equal(new Set(ids).size, ids.length);
  });

  await t.test("blocks", async () => {
    for (const name of ["Eve", "Gus"]) await back[name].ask({ type: "say", text: "Hello" });
    const heardBy = async (name: string) => (await back[name].all("said")).map((said) => said.name);
    assert.deepEqual(
      [await heardBy("Ada"), await heardBy("Bo"), await heardBy("Cy")],
      [[], ["Gus"], ["Eve", "Gus"]],
    );
  });

  await t.test("a mute and bans", async () => {
    assert.equal((await back.Cy.ask({ type: "say", text: "Hello" })).code, "muted");
    for (const name of ["Dee", "Fay"]) {
      assert.equal((await Socket.tryJoin(door, { token: tokenOf(name) })).code, "banned");
    }
    assert.equal((await Socket.tryJoin(door, {}, bannedAddress)).code, "banned");
  });

  await t.test("new reports and acts come after the old ones", async () => {
    await back.Ada.ask({ type: "report", player: back.Bo.you, reason: "New" });
    await call(server, "POST", "/api/announcements", { text: "New" }, adminToken);
    const [[report], [act]] = [await get("/api/reports"), await get("/api/audit")];
    assert.deepEqual([report.reason, act.detail], ["New", "New"]);
  });

  await Promise.all(servers.map((each) => each.stop()));
}

test("a data folder", async (t) => {
  const { world, data } = oldFolder();
  await checkWorld(t, world, await startServer({ maps, set, data }));
});

test("a backup that is moved to PostgreSQL", async (t) => {
  const { world, data } = oldFolder();
  const args = ["--database", (await postgres.newDatabase()).url];
  const { status, stderr } = await runPlaza(["move", data, ...args]);
  assert.equal(status, 0, stderr);
  await checkWorld(t, world, await startServer({ maps, set, args }));
});

test("one server's PostgreSQL database", async (t) => {
  const { world, database } = await oldDatabase(postgres, "postgres");
  await checkWorld(t, world, await startServer({ maps, set, args: ["--database", database.url] }));
});

const asNode = { ...set, "cluster.secret": secret };

for (const [kind, whose] of [
  ["postgres", "one server's"],
  ["cluster", "a cluster's"],
] as const) {
  test(`${whose} PostgreSQL database, opened by two nodes`, async (t) => {
    const { world, database } = await oldDatabase(postgres, kind);
    const options = { maps, set: asNode, args: ["--database", database.url] };
    await checkWorld(t, world, await startServer(options), await startServer(options));
  });
}

test("a database isn't migrated while an older server still uses it", async (t) => {
  const { database } = await oldDatabase(postgres, "cluster");
  const args = ["--database", database.url];
  const version = () => database.sql("SELECT version FROM plaza_schema");
  const before = await version();
  t.after(await database.hold("SELECT pg_advisory_lock_shared(1349286497)"));

  for (const settings of [asNode, set]) {
    assert.match(await refusalToStart({ maps, set: settings, args }), /Stop/);
  }
  assert.deepEqual(await version(), before);
});
