// On request: PLAZA_TEST_SOAK=SEED for a long mix of failures, and PLAZA_TEST_TIMES=1 for how long
// a room is away at the default settings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { positionAt } from "@plaza/sdk";
import { eventually } from "../support/eventually.ts";
import { startPostgres } from "../support/postgres.ts";
import { Socket } from "../support/socket.ts";
import { leaseSeconds, rooms, side, startCluster } from "./cluster.ts";
import { seeded, startCrowd } from "./crowd.ts";
import { crash, cutOff, freeze, loseDatabase, restart, silence } from "./failures.ts";

const { PLAZA_TEST_SOAK: seed, PLAZA_TEST_ROUNDS: rounds = 30, PLAZA_TEST_TIMES } = process.env;

test("a seeded mix of failures, under bots that change rooms", { skip: !seed }, async (t) => {
  const postgres = await startPostgres();
  const cluster = await startCluster(postgres);
  const crowd = await startCrowd(cluster, { roaming: true });
  t.after(() => crowd.stop().then(cluster.stop));
  const random = seeded(Number(seed));
  const aWhile = () => sleep(random(2000 * leaseSeconds));
  const failures = Object.entries({
    crash: (index: number) => crash(cluster, index, aWhile),
    restart: (index: number) => restart(cluster, index, aWhile),
    freeze: (index: number) => freeze(cluster, index, aWhile),
    cutOff: (index: number) => cutOff(cluster, index, aWhile),
    silenceOne: (index: number) => silence([cluster.cables[index]], aWhile),
    silenceAll: () => silence(cluster.cables, aWhile),
    loseDatabase: () => loseDatabase(postgres),
  });
  for (let round = 0; round < Number(rounds); round++) {
    const [name, fail] = failures[random(failures.length)];
    const index = random(cluster.nodes.length);
    t.diagnostic(`${name}, node ${index}`);
    await sleep(random(2000));
    await fail(index);
    await crowd.check();
  }
});

test("at the defaults a room is back in time", { skip: !PLAZA_TEST_TIMES }, async (t) => {
  const cluster = await startCluster(await startPostgres({ fsync: true }), {
    set: { "cluster.lease_seconds": 10 },
  });
  const crowd = await startCrowd(cluster);
  t.after(() => crowd.stop().then(cluster.stop));
  // The one that comes through the balancer.
  const bot = crowd.bots[1];

  for (const [fail, mostMs] of [
    [freeze, 15_000],
    [crash, 15_000],
    [restart, 2000],
  ] as const) {
    const owner = await cluster.ownerOf(rooms[0]);
    const [start, drops] = [performance.now(), bot.drops];
    await fail(cluster, owner, async () => {
      await eventually(() => assert.ok(bot.drops > drops && bot.client.status === "online"));
      const took = Math.round(performance.now() - start);
      t.diagnostic(`${fail.name}: back after ${took} ms`);
      assert.ok(took < mostMs);
    });
    await crowd.check();
  }
});

test("a walker resumes from a position at most 5 s old", { skip: !PLAZA_TEST_TIMES }, async (t) => {
  const cluster = await startCluster(await startPostgres());
  t.after(cluster.stop);
  const ada = await Socket.join(cluster.nodes[0], { room: rooms[0], at: [0, 0] });
  const walk = await ada.ask({ type: "move", to: [side - 1, 0] });
  // Just before the second save, when the stored position is oldest.
  await sleep(7800);
  const { x } = positionAt(walk, await ada.now());
  await crash(cluster, 0, async () => {
    const { resume } = ada.welcome;
    const back = await eventually(() => Socket.join(cluster.nodes[1], { resume }));
    const age = (x - back.arrival[0]) / back.welcome.room.speed;
    t.diagnostic(`${age.toFixed(1)} s old`);
    assert.ok(back.you === ada.you && age <= 5);
  });
});
