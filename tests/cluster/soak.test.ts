// A long mix of failures, on request: set PLAZA_TEST_SOAK to a seed.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startPostgres } from "../support/postgres.ts";
import { leaseSeconds, startCluster } from "./cluster.ts";
import { seeded, startCrowd } from "./crowd.ts";
import { crash, cutOff, freeze, loseDatabase, restart, silence } from "./failures.ts";

const { PLAZA_TEST_SOAK: seed, PLAZA_TEST_ROUNDS: rounds = 30 } = process.env;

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
    loseDatabase: () => loseDatabase(postgres, aWhile),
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
