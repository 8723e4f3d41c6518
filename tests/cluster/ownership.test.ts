// Who gets a room, and what keeps all others from it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { folderWith, mapOf } from "../support/plaza.ts";
import { startPostgres } from "../support/postgres.ts";
import { call, Socket } from "../support/socket.ts";
import { rooms, startCluster } from "./cluster.ts";

const postgres = await startPostgres();
const block = { tiles: [{ at: [1, 0], blocked: true }] };

test("of nodes that claim a room at once, one gets it, and frees it when it is empty", async (t) => {
  const cluster = await startCluster(postgres);
  t.after(cluster.stop);
  const sockets = await Promise.all(
    rooms.flatMap(() => cluster.nodes.map((node) => Socket.open(node))),
  );
  const welcomes = await Promise.all(
    sockets.map((socket, i) =>
      socket.ask({ type: "join", name: "Ada", room: rooms[Math.floor(i / 3)] }),
    ),
  );
  assert.deepEqual(
    welcomes.map((welcome) => welcome.players.length).sort(),
    [1, 1, 1, 2, 2, 2, 3, 3, 3],
  );
  const claims = "SELECT count(node), count(DISTINCT epoch) FROM rooms";
  assert.deepEqual(await cluster.database.sql(claims), ["3|3"]);

  const owner = await cluster.ownerOf("east");
  await call(cluster.nodes[owner], "PATCH", "/api/rooms/east/tiles", block);
  await sockets[0].ask({ type: "say", text: "Goodbye" });
  await Promise.all(sockets.map((socket) => socket.leave()));
  const rows = () => cluster.database.sql("SELECT * FROM rooms");
  await eventually(async () => assert.deepEqual(await rows(), []));

  const next = (owner + 1) % 3;
  const { welcome } = await Socket.join(cluster.nodes[next], { room: "east" });
  assert.equal(await cluster.ownerOf("east"), next);
  assert.deepEqual([welcome.room.edits[0].at, welcome.history[0].text], [[1, 0], "Goodbye"]);
});

test("an owner that hasn't yet noticed its loss can store nothing", async (t) => {
  const cluster = await startCluster(postgres, { set: { "cluster.lease_seconds": 3600 } }, 1);
  const { database, nodes } = cluster;
  // It can't end cleanly, with a line that it may not store.
  t.after(nodes[0].crash);
  const ada = await Socket.join(nodes[0], { room: "east" });
  const patch = async () => (await call(nodes[0], "PATCH", "/api/rooms/east/tiles", block)).status;

  await database.sql("UPDATE rooms SET epoch = epoch + 1");
  assert.equal(await patch(), 503);
  await database.sql("UPDATE rooms SET epoch = epoch - 1; TRUNCATE presences; DELETE FROM nodes");
  await ada.ask({ type: "say", text: "Unstored" });
  assert.equal(await patch(), 503);
  assert.equal((await call(nodes[0], "POST", "/api/announcements", { text: "Hi" })).status, 503);
  const stored = "SELECT room FROM edits UNION SELECT text FROM chat";
  assert.deepEqual(await database.sql(stored), []);
});

test("a new secret replaces that of crashed nodes only when told to, and never a live one", async (t) => {
  const cluster = await startCluster(postgres, {}, 2);
  t.after(cluster.stop);
  const { nodes, database } = cluster;
  const ada = await Socket.join(nodes[0], { room: "east" });
  const newSecret = { "cluster.secret": "a new secret" };
  const replacing = { set: { ...newSecret, "cluster.replace_secret": true } };
  await nodes[1].stop();
  await assert.rejects(cluster.startAgain(1, replacing), /that the running nodes have/);

  await nodes[0].crash();
  const leases = () => database.sql("SELECT id FROM nodes WHERE expires > now()");
  await eventually(async () => assert.deepEqual(await leases(), []));
  await assert.rejects(cluster.startAgain(1, { set: newSecret }), /cluster.replace_secret=true/);
  await cluster.startAgain(1, replacing);
  await cluster.startAgain(0, { set: newSecret });
  assert.equal((await Socket.join(nodes[0], { resume: ada.welcome.resume })).you, ada.you);
});

test("a player's rate of visits goes with them from node to node", async (t) => {
  const cluster = await startCluster(postgres, {}, 2);
  t.after(cluster.stop);
  const ada = await Socket.join(cluster.nodes[0], { room: rooms[0] });
  for (const [index, node] of cluster.nodes.entries())
    await Socket.join(node, { room: rooms[index] });
  let answer = ada.welcome;
  for (let visit = 1; visit <= 200 && answer.type === "welcome"; visit++) {
    answer = await ada.ask({ type: "visit", room: rooms[visit % 2] });
  }
  assert.match(answer.message, /changing rooms too fast/);
});

test("a loaded node leaves a new room to another, over TLS", async (t) => {
  const pem = join(folderWith(), "node.pem");
  const selfSigned = "req -x509 -newkey ed25519 -nodes -subj /CN=node".split(" ");
  execFileSync("openssl", [...selfSigned, "-keyout", pem, "-out", pem], { stdio: "ignore" });
  const set = { "cluster.busy_players": 1, "tls.certificate": pem };
  const cluster = await startCluster(postgres, { set }, 2);
  t.after(cluster.stop);

  for (const [index, room] of rooms.slice(0, 2).entries()) {
    const ada = await Socket.join(cluster.nodes[0], { room }, { rejectUnauthorized: false });
    assert.equal(await cluster.ownerOf(room), index);
    assert.equal((await ada.ask({ type: "move", to: [1, 1] })).type, "walk");
  }
});

test("a node says which of its maps differ, and a link without the secret is closed", async (t) => {
  const cluster = await startCluster(postgres, {}, 2);
  t.after(cluster.stop);
  await cluster.nodes[1].stop();
  assert.doesNotMatch(cluster.nodes[1].output.stderr, /map differs/);
  await cluster.startAgain(1, { maps: [folderWith({ "east.map": mapOf(["..@"]) })] });
  await cluster.nodes[1].logged(/map differs.*east.*content isn't the same/);
  await cluster.nodes[1].logged(/map differs.*west.*this node has no such map/);

  const link = connect(cluster.nodes[0].port, "127.0.0.1");
  link.write("GET /cluster HTTP/1.1\r\nHost: a\r\nUpgrade: plaza-node\r\n\r\n");
  let heard = Buffer.alloc(0);
  link.on("data", (bytes) => {
    heard = Buffer.concat([heard, bytes]);
  });
  const challengeLength = await eventually(() => {
    const start = heard.indexOf("\r\n\r\n") + 4;
    assert.equal(heard.length, start + 18 + heard.readUInt32LE(start));
    return heard.length;
  });
  const unsigned = Buffer.alloc(18 + 100);
  unsigned.writeUInt32LE(100);
  link.write(unsigned);
  await once(link, "close");
  assert.equal(heard.length, challengeLength);
});
