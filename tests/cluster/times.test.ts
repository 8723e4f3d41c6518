// The times that docs/cluster.md promises, on a real clock. These need the machine to themselves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { positionAt } from "@plaza/sdk";
import { eventually } from "../support/eventually.ts";
import { startPostgres } from "../support/postgres.ts";
import { Socket } from "../support/socket.ts";
import { rooms, side, startCluster } from "./cluster.ts";
import { startCrowd } from "./crowd.ts";
import { crash, freeze, restart } from "./failures.ts";

test("at the defaults a room is back in time", async (t) => {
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
      await eventually(() =>
        assert.ok(bot.drops > drops && bot.client.status === "online", "A bot isn't back."),
      );
      const took = Math.round(performance.now() - start);
      t.diagnostic(`${fail.name}: back after ${took} ms`);
      assert.ok(took < mostMs);
    });
    await crowd.check();
  }
});

test("a walker resumes from a position at most 5 s old", async (t) => {
  const cluster = await startCluster(await startPostgres());
  t.after(cluster.stop);
  const ada = await Socket.join(cluster.nodes[0], { room: rooms[0], at: [0, 0] });
  const walk = await ada.ask({ type: "move", to: [side - 1, 0] });
  // Just before the second save, when the stored position is oldest.
  await ada.waitUntil(walk.start + 7800);
  const { x } = positionAt(walk, await ada.now());
  await crash(cluster, 0, async () => {
    const { resume } = ada.welcome;
    const back = await eventually(() => Socket.join(cluster.nodes[1], { resume }));
    const age = (x - back.arrival[0]) / back.welcome.room.speed;
    t.diagnostic(`${age.toFixed(1)} s old`);
    assert.ok(back.you === ada.you && age <= 5);
  });
});
