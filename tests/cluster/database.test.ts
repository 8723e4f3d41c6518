// A cluster whose database is far away, busy, or has lost what it was told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { metricsOf } from "../support/load.ts";
import { startPostgres } from "../support/postgres.ts";
import { call, Socket } from "../support/socket.ts";
import { startCluster } from "./cluster.ts";
import { cutOff, freeze, restart } from "./failures.ts";

const postgres = await startPostgres();
const ban = (person: string) =>
  [`/api/people/member:${person}/sanctions`, { action: "ban" }] as const;

test("a crowd comes in, and resumes after a hand-over, in a few transactions", async (t) => {
  const cluster = await startCluster(postgres);
  t.after(cluster.stop);
  const { nodes, database } = cluster;
  const size = 200;
  async function checkFewCommits(table: string) {
    const [commits] = await database.sql(`SELECT count(DISTINCT xmin::text) FROM ${table}`);
    assert.ok(Number(commits) < size / 4, `${commits} commits wrote ${table}`);
  }
  for (const cable of cluster.cables) cable.delay(15);

  const join = () => Socket.join(nodes[0], { room: "east", sight: 2 });
  const crowd = await Promise.all(Array.from({ length: size }, join));
  await checkFewCommits("presences");
  await restart(cluster, 0, async () => {
    const resume = ({ welcome }: Socket, i: number) =>
      eventually(() => Socket.join(nodes[1 + (i % 2)], { resume: welcome.resume, sight: 2 }));
    const back = await Promise.all(crowd.map(resume));
    assert.deepEqual(
      back.map((socket) => socket.you),
      crowd.map((socket) => socket.you),
    );
    await checkFewCommits("presences");
  });
});

test("a node that stops in the middle of a change holds up no other's", async (t) => {
  const cluster = await startCluster(postgres, {}, 1);
  t.after(cluster.stop);
  const { nodes, database } = cluster;
  t.after(await database.hold("BEGIN; INSERT INTO uploads (room, map) VALUES ('loft', '')"));

  assert.equal((await call(nodes[0], "POST", ...ban("bo"))).status, 204);
  await restart(cluster, 0);
});

test("after the database has gone back in time, news still spreads and ids are new", async (t) => {
  const cluster = await startCluster(postgres, {}, 2);
  t.after(cluster.stop);
  const { nodes, database } = cluster;
  const ada = await Socket.join(nodes[0], { room: "east" });
  for (const person of ["bo", "cy"]) await call(nodes[0], "POST", ...ban(person));
  await database.sql(`
    TRUNCATE sanctions, changes; UPDATE cluster SET revision = 0;
    UPDATE counters SET value = ${ada.you - 1} WHERE name = 'players'`);

  assert.ok((await Socket.join(nodes[0], { room: "east" })).you > ada.you);
  await call(nodes[0], "POST", ...ban("di"));
  const { body } = await call(nodes[1], "GET", "/api/sanctions");
  assert.deepEqual([body.length, body[0].person], [1, "member:di"]);
});

test("a node that hears from nobody stops being ready, and its metrics say why", async (t) => {
  const cluster = await startCluster(postgres, { set: { "cluster.lease_seconds": 2 } });
  t.after(cluster.stop);
  const [node] = cluster.nodes;
  await Socket.join(node, { room: "east" });
  const readiness = async () => (await call(node, "GET", "/readyz")).status;
  await eventually(async () => {
    const { plaza_cluster_links, plaza_cluster_rooms } = await metricsOf(node.url);
    assert.deepEqual([plaza_cluster_links, plaza_cluster_rooms], [2, 1]);
  });

  const isolated = async () => {
    await eventually(async () => assert.equal(await readiness(), 503));
    await eventually(async () => {
      const metrics = await metricsOf(node.url);
      assert.deepEqual([metrics.plaza_cluster_links, metrics.plaza_cluster_rooms], [0, 1]);
      assert.ok(metrics.plaza_cluster_lease_age_seconds >= 2, "The lease is fresh.");
    });
  };
  await freeze(cluster, 1, () => freeze(cluster, 2, () => cutOff(cluster, 0, isolated)));
  await eventually(async () => assert.equal(await readiness(), 200));
});
