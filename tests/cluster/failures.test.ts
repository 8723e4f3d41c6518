// Three nodes behind HAProxy, under bots and edits, go through one failure after another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { load } from "../support/load.ts";
import { folderWith, runPlaza } from "../support/plaza.ts";
import { startPostgres } from "../support/postgres.ts";
import { call, Socket } from "../support/socket.ts";
import { plainRooms, rooms, startCluster } from "./cluster.ts";
import { startCrowd } from "./crowd.ts";
import { crash, cutOff, freeze, leaseLost, loseDatabase, restart } from "./failures.ts";

const postgres = await startPostgres();
const maps = [plainRooms()];
const cluster = await startCluster(postgres, { maps, set: { "walk.speed": 100 } });
const crowd = await startCrowd(cluster);
const { nodes, database } = cluster;

const room = rooms[0];
const otherThan = (index: number) => nodes[(index + 1) % nodes.length];
const edit = { tiles: [{ at: [1, 1], cost: 2 }] };
const owners = () => database.sql("SELECT room, node, epoch FROM rooms ORDER BY room");
const drops = () => crowd.bots.map((bot) => bot.drops);

test("kill -9 of an owner: its players resume where they were, with every edit", async () => {
  await crowd.check();
  const owner = await cluster.ownerOf(room);
  const ada = await Socket.join(otherThan(owner), { room });
  await ada.ask({ type: "move", to: [7, 9] });
  const stored = `SELECT x, y FROM people WHERE player = ${ada.you}`;
  await eventually(async () => assert.deepEqual(await database.sql(stored), ["7|9"]));

  await crash(cluster, owner, async () => {
    assert.equal(await ada.closed, 1012);
    const { resume } = ada.welcome;
    const back = await eventually(() => Socket.join(otherThan(owner), { resume }));
    assert.deepEqual([back.you, back.welcome.room.id, back.arrival], [ada.you, room, [7, 9]]);
    await back.leave();
  });
  await crowd.check();
});

test("bots that verify every walk find no fault, relayed or while the owner dies", async () => {
  const owner = await cluster.ownerOf(room);
  const sites = [crowd.balancer.url, otherThan(owner).url, otherThan(owner + 1).url];
  const flags = { room, players: 30, verify: 6, seconds: 8, "click-every": 0.5, patience: 40 };
  const loading = load(sites, flags);
  // They begin to walk once all have joined.
  const { client } = crowd.bots[0];
  await new Promise((walking) =>
    client.on("walk", ({ player }) => {
      if (!crowd.bots.some((bot) => bot.id === player)) walking(player);
    }),
  );
  await crash(cluster, owner);
  const { status, playing, twins, first_faults, to_return_ms } = await loading;
  assert.deepEqual([status, playing, twins, first_faults], [0, 30, 0, []]);
  assert.ok(to_return_ms.count >= 30);
  await crowd.check();
});

test("an owner that is frozen past its lease lets its players go when it wakes", async () => {
  const owner = await cluster.ownerOf(room);
  const ada = await Socket.join(nodes[owner], { room });
  const logged = nodes[owner].output.stderr.length;
  let late: ReturnType<typeof call> | undefined;
  await freeze(cluster, owner, async () => {
    late = call(nodes[owner], "PATCH", `/api/rooms/${room}/tiles`, edit);
    await leaseLost(cluster, owner);
    await eventually(async () => assert.notEqual(await cluster.ownerOf(room), -1));
  });
  assert.equal(await ada.closed, 1012);
  await nodes[owner].logged(/lease lost/, logged);
  await late?.catch(() => {});
  await crowd.check();
});

test("an owner that alone is cut off from the database gives way, and comes back", async () => {
  const owner = await cluster.ownerOf(room);
  const ada = await Socket.join(nodes[owner], { room });
  await cutOff(cluster, owner, async () => {
    assert.equal((await call(nodes[owner], "PATCH", `/api/rooms/${room}/tiles`, edit)).status, 503);
    assert.equal(await ada.closed, 1012);
    assert.equal((await call(nodes[owner], "GET", "/readyz")).status, 503);
    const { resume } = ada.welcome;
    const back = await eventually(() => Socket.join(otherThan(owner), { resume }));
    assert.equal(back.you, ada.you);
    await back.leave();
  });
  await crowd.check();
  assert.equal((await call(nodes[owner], "GET", "/readyz")).status, 200);
});

test("while the database is away people walk and talk, and no room changes hands", async () => {
  const [ownersBefore, dropsBefore] = [await owners(), drops()];
  const owner = await cluster.ownerOf(room);
  const ada = await Socket.join(otherThan(owner), { room });

  const logged = nodes[owner].output.stderr.length;
  await loseDatabase(postgres, async () => {
    await nodes[owner].logged(/lease not renewed/, logged);
    assert.equal((await ada.ask({ type: "move", to: [3, 3] })).type, "walk");
    assert.equal((await ada.ask({ type: "say", text: "Still here" })).type, "said");
    const back = await Socket.join(otherThan(owner + 1), { resume: ada.welcome.resume });
    assert.equal(back.you, ada.you);
    await back.leave();

    const refused = await call(otherThan(owner), "PATCH", `/api/rooms/${room}/tiles`, edit);
    assert.deepEqual([refused.status, refused.body.code], [503, "unavailable"]);
    assert.match((await Socket.tryJoin(nodes[owner], { room })).message, /database can't be/);
  });

  await crowd.check();
  assert.deepEqual(await owners(), ownersBefore);
  assert.deepEqual(drops(), dropsBefore);
  const chat = () => database.sql("SELECT text FROM chat");
  await eventually(async () => assert.deepEqual(await chat(), ["Still here"]));
});

test("a silent database drops nobody, and lets in no wrong secret when all leases have ended", async () => {
  const [ownersBefore, dropsBefore] = [await owners(), drops()];
  const owner = await cluster.ownerOf(room);
  for (const cable of cluster.cables) cable.silence();
  const leases = () => database.sql("SELECT id FROM nodes WHERE expires > now()");
  await eventually(async () => assert.deepEqual(await leases(), []));

  const { status, stderr } = await runPlaza([
    ...["serve", "--port", "0", "--data", folderWith(), "--maps", maps[0]],
    ...["--database", database.url, "--set", "cluster.secret=another secret"],
  ]);
  assert.equal(status, 2);
  assert.match(stderr, /cluster\.secret/);

  // The database never restarted, so only the others' own outage tells them to wait for the owner.
  const logged = otherThan(owner).output.stderr.length;
  for (const cable of cluster.cables) if (cable !== cluster.cables[owner]) cable.mend();
  await otherThan(owner).logged(/lease renewed again/, logged);
  cluster.cables[owner].mend();
  await crowd.check();
  assert.deepEqual(await owners(), ownersBefore);
  assert.deepEqual(drops(), dropsBefore);
});

test("in a rolling restart each node frees its rooms before it ends", async () => {
  for (const index of nodes.keys()) {
    const [id] = await database.sql(`SELECT id FROM nodes WHERE port = ${nodes[index].port}`);
    const remains = `
      SELECT 'lease' FROM nodes WHERE id = ${id}
      UNION SELECT room FROM rooms WHERE node = ${id} OR node IS NULL
      UNION SELECT person FROM presences WHERE node = ${id} OR node IS NULL`;
    await restart(cluster, index, async () => assert.deepEqual(await database.sql(remains), []));
    await crowd.check();
  }
});

test("all nodes end cleanly together", () => crowd.stop().then(cluster.stop));
