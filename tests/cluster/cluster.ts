// Real nodes on a real PostgreSQL, and the ways to make them fail.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { eventually } from "../support/eventually.ts";
import {
  folderWith,
  mapOf,
  type Server,
  type ServerOptions,
  startServer,
  top,
} from "../support/plaza.ts";
import { onSomePort, type Postgres } from "../support/postgres.ts";
import { openGround } from "../support/socket.ts";
import { cableTo } from "./cable.ts";

export const rooms = ["east", "north", "west"];
export const side = 64;
export const secret = "the secret of this test's cluster";
export const leaseSeconds = 5;

export function plainRooms(): string {
  const map = mapOf(openGround(side, side));
  return folderWith(Object.fromEntries(rooms.map((room) => [`${room}.map`, map])));
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Starts all its nodes at the same moment, on an empty database. */
export async function startCluster(postgres: Postgres, options: ServerOptions = {}, count = 3) {
  const database = await postgres.newDatabase();
  const maps = options.maps ?? [plainRooms()];
  const cables = await Promise.all(Array.from({ length: count }, () => cableTo(postgres.port)));
  const nodes: Server[] = [];
  const balancers: (() => void)[] = [];

  async function startNode(index: number, port: number, more: ServerOptions = {}) {
    nodes[index] = await startServer({
      maps,
      port,
      args: ["--database", database.urlOn(cables[index].port)],
      ...more,
      set: {
        "cluster.secret": secret,
        "cluster.lease_seconds": leaseSeconds,
        "limits.connections_per_address": 0,
        "threads.io": 2,
        ...options.set,
        ...more.set,
      },
    });
  }
  await Promise.all(cables.map((_, index) => onSomePort((port) => startNode(index, port))));

  return {
    nodes,
    cables,
    database,
    startAgain: (index: number, more?: ServerOptions) => startNode(index, nodes[index].port, more),

    /** The index of the node that the database names, or -1. */
    async ownerOf(room: string) {
      const [port] = await database.sql(
        `SELECT port FROM rooms JOIN nodes ON id = node WHERE room = '${room}'`,
      );
      return nodes.findIndex((node) => node.port === Number(port));
    },

    /** HAProxy, set up as in the compose file. */
    async startBalancer() {
      const addresses = nodes.map((node, i) => [`NODE${i + 1}_ADDRESS`, `127.0.0.1:${node.port}`]);
      const port = await onSomePort(async (candidate) => {
        const child = spawn("haproxy", ["-dR", "-f", join(top, "docker/cluster/haproxy.cfg")], {
          stdio: "ignore",
          env: {
            PATH: `${process.env.PATH}:/usr/sbin`,
            BALANCER_ADDRESS: `127.0.0.1:${candidate}`,
            ...Object.fromEntries(addresses),
          },
        });
        const stop = () => {
          process.off("exit", stop);
          child.kill("SIGKILL");
        };
        balancers.push(stop);
        process.on("exit", stop);
        await eventually(() => fetch(`http://127.0.0.1:${candidate}/readyz`), 10_000);
      });
      return { url: `http://127.0.0.1:${port}`, socketUrl: `ws://127.0.0.1:${port}/ws` };
    },

    /** Fails unless every node ends cleanly, and none has met a broken invariant. */
    async stop() {
      for (const stop of balancers) stop();
      for (const node of nodes) node.child.kill("SIGCONT");
      await Promise.all(nodes.map((node) => node.stop()));
      for (const { output } of nodes) {
        if (output.stderr.includes("unexpected failure")) throw new Error(output.stderr);
      }
    },
  };
}
