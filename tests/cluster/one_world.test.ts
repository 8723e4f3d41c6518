// Whichever node people come to, and wherever their rooms are, it is one world.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@plaza/sdk";
import WebSocket from "ws";
import { eventually } from "../support/eventually.ts";
import { adminToken, folderWith, mapOf, runPlaza } from "../support/plaza.ts";
import { startPostgres } from "../support/postgres.ts";
import { call, type Json, openGround, Socket } from "../support/socket.ts";
import { plainRooms, startCluster } from "./cluster.ts";

/** Four tiles in a row, the last of them a door to the room "west". */
const porch = JSON.stringify({
  type: "map",
  orientation: "orthogonal",
  ...{ width: 4, height: 1, tilewidth: 8, tileheight: 8, tilesets: [] },
  layers: [
    {
      type: "objectgroup",
      name: "marks",
      objects: [
        { id: 1, name: "spawn", x: 0, y: 0, width: 8, height: 8 },
        {
          ...{ id: 2, x: 24, y: 0, width: 8, height: 8 },
          properties: [{ name: "exitUrl", type: "string", value: "west.map" }],
        },
      ],
    },
  ],
});

const cluster = await startCluster(await startPostgres(), {
  maps: [plainRooms(), folderWith({ "porch.tmj": porch })],
  set: {
    "cluster.lease_seconds": 10,
    "listen.proxies": "127.0.0.1",
    "limits.chat_per_minute": 0,
    "limits.moves_per_second": 0,
    "limits.backlog_bytes": 100_000,
    "map.void_blocks": false,
    "walk.speed": 100,
    "rooms.north.room.access": "password",
    "rooms.north.room.password": "sesame",
  },
});
const [a, b, c] = cluster.nodes;
const north = { room: "north", password: "sesame" };

// These stay, so a owns east and the porch, b owns north, and c owns west.
const eve = await Socket.join(a, { name: "Eve", room: "east" });
await Socket.join(a, { name: "Pat", room: "porch" });
const ned = await Socket.join(b, { name: "Ned", ...north });
const wes = await Socket.join(c, { name: "Wes", room: "west" });

const left = (watcher: Socket, player: number) =>
  watcher.next((event) => event.type === "leave" && event.player === player);
const directory = async (node = a) =>
  Object.fromEntries(
    (await call(node, "GET", "/api/rooms")).body.map((room: Json) => [room.id, room]),
  );
async function personOf(name: string) {
  const find = async () => (await call(a, "GET", `/api/people?q=${name}`)).body[0].id as string;
  return encodeURIComponent(await eventually(find));
}

test("any node relays to a room's owner, and ids are unique", async () => {
  assert.deepEqual(await Promise.all(["east", "north", "west"].map(cluster.ownerOf)), [0, 1, 2]);
  const ada = await Socket.join(b, { room: "east" });
  assert.equal(new Set([eve, ned, wes, ada].map((socket) => socket.you)).size, 4);
  const walk = await ada.ask({ type: "move", to: [5, 5] });
  assert.deepEqual(await eve.next("walk"), walk);
  assert.equal((await ada.ask({ type: "join" })).code, "already_joined");
  for (const node of cluster.nodes) assert.equal((await directory(node)).east.players, 2);
  await ada.leave();
  assert.equal((await left(eve, ada.you)).reason, "left");
  assert.equal((await Socket.tryJoin(b, { room: "nowhere" })).code, "no_room");
});

test("a door and visits lead across nodes, on one socket and as one player", async () => {
  const ada = await Socket.join(b, { room: "porch" });
  const { you } = ada;
  await ada.ask({ type: "move", to: [3, 0] });
  assert.equal((await ada.next("welcome")).room.id, "west");
  assert.equal((await ada.ask({ type: "say", text: "Hello" })).player, you);

  assert.equal((await ada.ask({ type: "visit", room: "north" })).code, "password");
  for (const visit of [north, { room: "east" }, { room: "north" }, { room: "west" }]) {
    const welcome = await ada.ask({ type: "visit", ...visit });
    assert.deepEqual([welcome.room.id, welcome.you], [visit.room, you]);
    assert.equal((await ada.ask({ type: "move", to: [2, 2] })).type, "walk");
  }
  assert.equal((await left(ned, you)).reason, "door");
  // The resume secret opens routes at a node that has neither the socket nor the player.
  const grid = await call(a, "GET", "/api/rooms/north/grid", undefined, ada.welcome.resume);
  assert.equal(grid.status, 200);
  assert.equal((await call(a, "GET", "/api/rooms/north/grid", undefined, null)).status, 401);
  await ada.leave();
});

test("a person has one player and one id, at whichever node they join", async () => {
  let holder = await Socket.join(a, { name: "Twin", room: "east" });
  const { you, token, resume } = holder.welcome;
  for (const [node, fields] of [
    [c, { resume }],
    [a, { token, room: "west" }],
    [c, { token, ...north }],
  ] as const) {
    const next = await Socket.join(node, fields);
    assert.deepEqual([next.you, await holder.closed], [you, 4001]);
    holder = next;
  }
  await eventually(async () => {
    const { east, north, west } = await directory();
    assert.deepEqual([east.players, north.players, west.players], [1, 2, 1]);
  });
  assert.equal((await Socket.tryJoin(b, { name: undefined, resume })).code, "bad_token");

  await holder.leaveInSightOf(ned);
  const back = await Socket.join(b, { token, room: "east" });
  assert.equal(back.you, you);
  await back.leave();
});

test("a call about a room that doesn't exist stores nothing", async () => {
  for (const path of ["/api/rooms/nope/x", "/api/rooms/nope/grid"]) {
    assert.equal((await call(b, "GET", path, undefined, null)).status, 404);
  }
  assert.equal((await call(b, "PATCH", "/api/rooms/nope/settings", {})).status, 404);
  assert.equal((await call(b, "DELETE", "/api/rooms/nope")).status, 404);
  assert.equal((await Socket.tryJoin(b, { room: "nope" })).code, "no_room");
  assert.deepEqual(await cluster.database.sql("SELECT * FROM rooms WHERE room = 'nope'"), []);
});

test("whispers, blocks, reports and announcements cross nodes", async () => {
  const whisper = (text: string, player = wes.you) => eve.ask({ type: "whisper", player, text });
  assert.equal((await whisper("Psst")).type, "said");
  await wes.next((event) => event.text === "Psst");
  assert.equal((await whisper("Anyone?", 999_999_999)).code, "no_player");

  assert.equal((await wes.ask({ type: "report", player: eve.you, reason: "Rude" })).type, "done");
  const [report] = (await call(b, "GET", "/api/reports")).body;
  assert.deepEqual([report.name, report.lines], ["Eve", ["Psst"]]);
  wes.send({ type: "block", player: eve.you, blocked: true });
  await wes.next("blocks");
  await whisper("Unheard");
  assert.ok(!(await wes.all("said")).some((event) => event.text === "Unheard"));

  await call(b, "POST", "/api/announcements", { text: "Closing soon" });
  for (const each of [eve, ned, wes]) assert.equal((await each.all("announcement")).length, 1);
});

test("sanctions and roles reach their person, and a ban holds at every node", async () => {
  const from = { headers: { "X-Forwarded-For": "192.0.2.7" } };
  const bo = await Socket.join(b, { name: "Bodo", room: "west" }, from);
  const person = await personOf("Bodo");
  await call(a, "PUT", `/api/people/${person}/role`, { role: "builder" });
  assert.equal(
    (await call(b, "GET", "/api/me", undefined, bo.welcome.resume)).body.role,
    "builder",
  );

  const admin = await Socket.join(a, { room: "east", token: adminToken });
  assert.equal(
    (await admin.ask({ type: "moderate", player: bo.you, action: "mute" })).type,
    "done",
  );
  await bo.ask({ type: "visit", ...north });
  assert.equal((await bo.ask({ type: "say", text: "Hey" })).code, "muted");
  await admin.leave();

  await call(c, "POST", `/api/people/${person}/sanctions`, { action: "ban", by_address: true });
  assert.equal(await bo.closed, 4003);
  for (const node of cluster.nodes) {
    assert.equal((await Socket.tryJoin(node, { room: "east" }, from)).code, "banned");
    assert.equal((await Socket.tryJoin(node, { token: bo.welcome.token })).code, "banned");
  }
  await call(a, "DELETE", `/api/people/${person}/sanctions/ban`);
  await (await Socket.join(b, { room: "west" }, from)).leave();
});

test("a ban from a socket holds at every node by the time that it is done", async () => {
  const admin = await Socket.join(a, { room: "east", token: adminToken });
  for (const room of ["east", "west"]) {
    const name = `Rowdy of ${room}`;
    const { you: player } = await Socket.join(a, { name, room });
    cluster.cables[1].delay(50);
    assert.equal((await admin.ask({ type: "moderate", player, action: "ban" })).type, "done");
    assert.ok((await call(b, "GET", "/api/sanctions")).body.some((ban: Json) => ban.name === name));
    cluster.cables[1].delay(0);
  }
  await admin.leave();
});

test("erasing a person takes their lines out of rooms on other nodes", async () => {
  const cy = await Socket.join(a, { name: "Cyril", room: "west" });
  await cy.ask({ type: "say", text: "Forget me" });
  await cy.ask({ type: "visit", room: "east" });
  assert.equal((await call(b, "DELETE", `/api/people/${await personOf("Cyril")}`)).status, 204);
  assert.equal(await cy.closed, 4003);
  for (const each of [eve, ned, wes]) assert.equal((await each.next("erased")).player, cy.you);
  const later = await Socket.join(c, { room: "west" });
  assert.ok(!later.welcome.history.some((line: Json) => line.text === "Forget me"));
  await later.leave();
});

test("an uploaded room is everyone's, until it is removed", async () => {
  const upload = (width: number) => ({
    map: "loft.map",
    files: [{ name: "loft.map", base64: btoa(mapOf(openGround(width, 2))) }],
  });
  assert.equal((await call(b, "PUT", "/api/rooms/loft", upload(3))).status, 201);
  const ada = await Socket.join(c, { room: "loft" });
  assert.equal((await call(a, "PUT", "/api/rooms/loft", upload(5))).status, 200);
  assert.equal((await ada.next("welcome")).room.width, 5);
  await call(c, "PATCH", "/api/rooms/loft/settings", { "room.name": "The Loft" });
  for (const node of cluster.nodes) assert.equal((await directory(node)).loft.name, "The Loft");
  assert.equal((await call(a, "GET", "/api/rooms/loft/players")).body.players[0].id, ada.you);

  assert.equal((await call(c, "DELETE", "/api/rooms/loft")).status, 204);
  await ada.next((event) => event.type === "welcome" && event.room.id === "east");
  assert.deepEqual(await ada.all("closed"), [{ type: "closed", room: "loft" }]);
  for (const node of cluster.nodes) assert.equal((await directory(node)).loft, undefined);
  await ada.leave();
});

test("a relayed client that stops reading is closed, and holds up nobody", async () => {
  const slow = await Socket.join(b, { room: "east" });
  const quick = await Socket.join(b, { room: "east" });
  slow.ws.pause();
  const isClosed = async () =>
    (await call(b, "GET", "/metrics")).body.match(/reason="fell_behind"} [1-9]/);
  while (!(await isClosed())) {
    const say = () => quick.ask({ type: "say", text: "€".repeat(1000) });
    for (const answer of await Promise.all(Array.from({ length: 10 }, say))) {
      assert.equal(answer.type, "said");
    }
  }
  slow.ws.resume();
  assert.equal(await slow.closed, 1013);
  await quick.leave();
});

test("large edits and the compact wire reach clients of every node", async (t) => {
  const options = { name: "Ada", room: "east", WebSocket };
  const joinAt = async ({ url }: { url: string }) => {
    const client = await Client.join(url, options);
    t.after(() => client.leave());
    return client;
  };
  const join = () => Promise.all(cluster.nodes.map(joinAt));
  const early = await join();
  const tiles = Array.from({ length: 500 }, (_, i) => ({
    at: [i % 50, 50 + Math.floor(i / 50)],
    furniture: "rug",
  }));
  assert.equal((await call(a, "PATCH", "/api/rooms/east/tiles", { tiles })).status, 200);
  const clients = [...early, ...(await join()), ...(await join())];

  const [walker, ...others] = clients;
  const { path } = await walker.move([9, 9]);
  for (const client of others) {
    await client.stop();
    assert.deepEqual(client.room.players.get(walker.you)?.walk.path, path);
    assert.equal(client.room.editAt([49, 59])?.furniture, "rug");
  }
});

test("a node with another secret is refused", async () => {
  const serve = ["serve", "--port", "0", "--data", folderWith(), "--set", "cluster.secret=other"];
  const { status, stderr } = await runPlaza([...serve, "--database", cluster.database.url]);
  assert.equal(status, 2);
  assert.match(stderr, /cluster.secret isn't the one that the running nodes have/);
  assert.match((await runPlaza(serve)).stderr, /give --database postgresql/);
  const misnamed = [...serve, "--database", cluster.database.url, "--set", "cluster.advertise=a:b"];
  assert.match((await runPlaza(misnamed)).stderr, /must be HOST or HOST:PORT/);
});

test("all nodes end cleanly together", cluster.stop);
