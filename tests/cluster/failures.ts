// What can befall a cluster. Each ends with all its parts running again.

import assert from "node:assert/strict";
import { eventually } from "../support/eventually.ts";
import type { Postgres } from "../support/postgres.ts";
import type { Cluster } from "./cluster.ts";

export function leaseLost(cluster: Cluster, index: number) {
  const lease = `SELECT id FROM nodes WHERE port = ${cluster.nodes[index].port}`;
  return eventually(async () => assert.deepEqual(await cluster.database.sql(lease), []));
}

type Meanwhile = () => Promise<unknown>;

export async function crash(cluster: Cluster, index: number, meanwhile?: Meanwhile) {
  await cluster.nodes[index].crash();
  await meanwhile?.();
  await cluster.startAgain(index);
}

export async function restart(cluster: Cluster, index: number, meanwhile?: Meanwhile) {
  await cluster.nodes[index].stop();
  await meanwhile?.();
  await cluster.startAgain(index);
}

export async function freeze(cluster: Cluster, index: number, meanwhile: Meanwhile) {
  const { child } = cluster.nodes[index];
  child.kill("SIGSTOP");
  await meanwhile().finally(() => child.kill("SIGCONT"));
}

export async function cutOff(cluster: Cluster, index: number, meanwhile: Meanwhile) {
  const cable = cluster.cables[index];
  cable.cut();
  await meanwhile().finally(() => cable.mend());
}

export async function silence(cables: Cluster["cables"], meanwhile: Meanwhile) {
  for (const cable of cables) cable.silence();
  await meanwhile().finally(() => {
    for (const cable of cables) cable.mend();
  });
}

export async function loseDatabase(postgres: Postgres, meanwhile: Meanwhile) {
  await postgres.stop("immediate");
  await meanwhile().finally(postgres.start);
}
