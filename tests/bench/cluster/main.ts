// What a relay adds to a click, what a cluster asks of its database, and how soon a crowd is back.
// usage: node --import tsx tests/bench/cluster/main.ts

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { side, startCluster } from "../../cluster/cluster.ts";
import { seeded } from "../../cluster/crowd.ts";
import { crash, restart } from "../../cluster/failures.ts";
import { eventually } from "../../support/eventually.ts";
import { startPostgres } from "../../support/postgres.ts";
import { Socket } from "../../support/socket.ts";

const clicks = 1000;
const walkers = 100;
const seconds = 20;

const postgres = await startPostgres({ fsync: true });
const cluster = await startCluster(postgres, {
  set: { "cluster.lease_seconds": 10, "limits.moves_per_second": 0 },
});
const [owner, gateway] = cluster.nodes;
const random = seeded(1);
const click = () => ({ type: "move", to: [random(side), random(side)] });

async function timeRelay() {
  const direct = await Socket.join(owner, { room: "east" });
  await Socket.join(owner, { room: "west" });
  const relayed = await Socket.join(gateway, { room: "west" });
  const times: number[][] = [[], []];
  for (let i = 0; i < 2 * clicks; i++) {
    const socket = i % 2 === 0 ? direct : relayed;
    socket.events.length = 0;
    const start = performance.now();
    await socket.ask(click());
    times[i % 2].push(performance.now() - start);
  }
  for (const share of [0.5, 0.99]) {
    const [near, far] = times.map((each) => each.sort((a, b) => a - b)[share * clicks]);
    const figures = [near, far, far - near].map((ms) => `${ms.toFixed(2)} ms`);
    console.log(
      `p${share * 100}: direct ${figures[0]}, relayed ${figures[1]}, added ${figures[2]}`,
    );
  }
}

/** Transactions that wrote, and bytes of write-ahead log, while `work` ran. */
async function loadOf(work: () => Promise<unknown>) {
  const counters = async () => {
    const [row] = await cluster.database.sql(
      "SELECT pg_snapshot_xmax(pg_current_snapshot()), pg_current_wal_insert_lsn() - '0/0'",
    );
    return row.split("|").map(Number);
  };
  const before = await counters();
  await work();
  return (await counters()).map((count, i) => count - before[i]);
}

function report(what: string, [commits, bytes]: number[], per: number) {
  console.log(
    `${what}: ${(commits / per).toFixed(2)} commits, ${Math.round(bytes / per)} B of log`,
  );
}

async function walkAbout(socket: Socket) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(2000)) {
    socket.send(click());
  }
}

/** From the signal until the last of them is welcomed again. Each resumes at once. */
async function timeReturn(players: number, fail: typeof crash, delayMs: number) {
  const fresh = await startCluster(postgres, { set: { "cluster.lease_seconds": 10 } });
  const balancer = await fresh.startBalancer();
  const site = { socketUrl: `${balancer.socketUrl}?room=east` };
  const join = (fields: object) => Socket.join(site, { room: "east", sight: 4, ...fields });
  const crowd: Socket[] = [];
  while (crowd.length < players) crowd.push(await join({ at: [random(side), random(side)] }));
  for (const cable of fresh.cables) cable.delay(delayMs);
  const index = await fresh.ownerOf("east");

  const start = performance.now();
  const returns = crowd.map(async ({ closed, welcome: { resume, you } }) => {
    await closed;
    assert.equal((await eventually(() => join({ resume }))).you, you);
    return Math.round(performance.now() - start);
  });
  await fail(fresh, index, () => Promise.all(returns));
  const what = `${players} players, ${fail.name}, ${2 * delayMs} ms added to the database`;
  console.log(`${what}: all back in ${Math.max(...(await Promise.all(returns)))} ms`);
  await fresh.stop();
}

const idle = await loadOf(() => sleep(seconds * 500));
report("an idle node, a second", idle, (seconds / 2) * cluster.nodes.length);
await timeRelay();

const sockets: Socket[] = [];
const joins = await loadOf(async () => {
  while (sockets.length < walkers) sockets.push(await Socket.join(owner, { room: "north" }));
});
report("a join", joins, walkers);
const walking = await loadOf(() => Promise.all(sockets.map(walkAbout)));
report(`three nodes with a room of ${walkers} who walk, a second`, walking, seconds);
await cluster.stop();

for (const players of [100, 1000]) {
  for (const delayMs of [0, 1, 10]) await timeReturn(players, restart, delayMs);
  await timeReturn(players, crash, 1);
}
