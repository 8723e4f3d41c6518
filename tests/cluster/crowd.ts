// Bots that walk and a stream of edits, with the checks that must hold after any failure.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@plaza/sdk";
import WebSocket from "ws";
import { eventually } from "../support/eventually.ts";
import { adminToken } from "../support/plaza.ts";
import { call } from "../support/socket.ts";
import { type Cluster, rooms, side } from "./cluster.ts";

/** Bots walk above this row, and edits block the tiles from it on, each another. */
const firstEditedRow = 36;

/** Has the database itself note each edit whose writer doesn't own the room when it commits. */
const watchForTrespass = `
  CREATE TABLE trespasses (room TEXT);
  CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO trespasses SELECT NEW.room WHERE NOT EXISTS (
      SELECT FROM rooms JOIN nodes ON id = node
      WHERE room = NEW.room AND writer = current_setting('application_name'));
    RETURN NULL;
  END $$;
  CREATE CONSTRAINT TRIGGER watch AFTER INSERT OR UPDATE ON edits
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION watch()`;

export function seeded(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export type Crowd = Awaited<ReturnType<typeof startCrowd>>;

/** Each room gets a bot through the balancer, and one straight at each node. */
export async function startCrowd(cluster: Cluster, { roaming = false } = {}) {
  await cluster.database.sql(watchForTrespass);
  const balancer = await cluster.startBalancer();
  const random = seeded(1);
  const bots: { client: Client; id: number; name: string; drops: number }[] = [];
  for (const [index, room] of rooms.entries()) {
    const sites = [cluster.nodes[index], balancer, ...cluster.nodes.filter((_, i) => i !== index)];
    for (const { url } of sites) {
      const name = `bot ${bots.length}`;
      const client = await Client.join(url, { name, room, WebSocket, sight: Infinity });
      const bot = { client, id: client.you, name, drops: 0 };
      client.on("status", (status) => {
        if (status !== "online") bot.drops++;
      });
      bots.push(bot);
    }
  }

  const acknowledged = new Map(rooms.map((room) => [room, [] as number[][]]));
  let running = true;
  let resting = false;

  async function walk(client: Client) {
    for (; running; await sleep(200 + random(200))) {
      const visits = roaming && !resting && random(5) === 0;
      const request = visits
        ? client.visit(rooms[random(rooms.length)])
        : client.move([random(side), random(firstEditedRow)]);
      request.catch(() => {});
    }
  }

  async function edit(room: string) {
    const tiles = side * (side - firstEditedRow);
    for (let count = 0; running; count++, await sleep(100)) {
      const at = [count % side, firstEditedRow + Math.floor((count % tiles) / side)];
      const response = await fetch(`${balancer.url}/api/rooms/${room}/tiles`, {
        method: "PATCH",
        headers: { Authorization: `Bearer ${adminToken}` },
        body: JSON.stringify({ tiles: [{ at, blocked: true }] }),
      }).catch(() => undefined);
      await response?.text().catch(() => {});
      if (response?.status === 200) acknowledged.get(room)?.push(at);
    }
  }
  const work = Promise.all([...bots.map(({ client }) => walk(client)), ...rooms.map(edit)]);

  /** Each is back as themselves, and sees just those who are in the same room. */
  async function checkBots() {
    for (const { client, name } of bots) {
      assert.equal(client.status, "online", name);
      await client.move([0, 0]);
      const together = bots.filter((other) => other.client.room.id === client.room.id);
      assert.deepEqual(
        [...client.room.players.values()].map((player) => `${player.id} ${player.name}`).sort(),
        together.map((other) => `${other.id} ${other.name}`).sort(),
      );
    }
  }

  /** Each node has the players of the rooms that the database gives it, and no others. */
  async function checkOwners() {
    const expected = cluster.nodes.map(() => 0);
    for (const room of rooms) {
      const players = bots.filter(({ client }) => client.room.id === room).length;
      if (players > 0) expected[await cluster.ownerOf(room)] += players;
    }
    const metrics = await Promise.all(cluster.nodes.map((node) => call(node, "GET", "/metrics")));
    const counted = metrics.map(({ body }) => Number(body.match(/^plaza_players (\d+)/m)[1]));
    assert.deepEqual(counted, expected);
  }

  async function checkEdits() {
    for (const [room, tiles] of acknowledged) {
      const before = tiles.length;
      await eventually(() => assert.ok(tiles.length > before, `${room} takes no edits`));
      for (const node of cluster.nodes) {
        const promised = [...tiles];
        const { rows } = await eventually(async () => {
          const { status, body } = await call(node, "GET", `/api/rooms/${room}/grid`);
          assert.equal(status, 200);
          return body;
        });
        assert.deepEqual(
          promised.filter(([x, y]) => rows[y][x] !== "@"),
          [],
        );
      }
    }
    assert.deepEqual(await cluster.database.sql("SELECT * FROM trespasses"), []);
  }

  return {
    bots,
    balancer,
    async check() {
      resting = true;
      await eventually(() => checkBots().then(checkOwners));
      await checkEdits();
      resting = false;
    },
    async stop() {
      running = false;
      for (const { client } of bots) client.leave();
      await work;
    },
  };
}
