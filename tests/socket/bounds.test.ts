// What a crowd, or one who doesn't read, can make the server hold. `scripts/bench floods` has the
// times that others wait meanwhile.

import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, get, type IncomingMessage } from "node:http";
import { test } from "node:test";
import { putPlace, serveDrawn } from "../support/drawn_world.ts";
import { eventually } from "../support/eventually.ts";
import { metricsOf } from "../support/load.ts";
import { jwt } from "../support/members.ts";
import { preset, startServer } from "../support/plaza.ts";
import { call, openGround, openRooms, Socket, serveRows } from "../support/socket.ts";

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

async function heavilyEditedRoom() {
  const server = await serveRows(openGround(256, 256));
  const tiles = times(256 * 256, (i) => ({ at: [i % 256, i >> 8], furniture: "rug" }));
  assert.equal((await call(server, "PATCH", "/api/rooms/room/tiles", { tiles })).status, 200);
  return server;
}

test("those who ask for large welcomes and don't read share one copy, and are closed", async () => {
  const server = await heavilyEditedRoom();
  const before = (await metricsOf(server.url)).process_resident_memory_bytes;
  const stalled = await Promise.all(times(40, () => Socket.open(server)));
  for (const socket of stalled) {
    socket.ws.pause();
    socket.send({ type: "join", name: "Ada" });
    for (let visit = 0; visit < 3; visit++) socket.send({ type: "visit", room: "room" });
  }
  const { process_resident_memory_bytes: after } = await eventually(async () => {
    const metrics = await metricsOf(server.url);
    assert.equal(metrics['plaza_refusals_total{reason="fell_behind"}'], stalled.length);
    return metrics;
  }, 180_000);
  // A copy for each would be 130 MB. Sanitizers keep freed memory, and more of their own.
  if (!preset.endsWith("san")) assert.ok(after - before < 40e6, `${after - before} bytes`);

  stalled[0].ws.resume();
  assert.equal(await stalled[0].closed, 1013);
  assert.equal(stalled[0].welcome.room.edits.length, 256 * 256);
});

test("a new name or limit sends no welcome, and a new speed does", async () => {
  const server = await serveRows(openGround(5, 5));
  const ada = await Socket.join(server);
  const change = (settings: object) => call(server, "PATCH", "/api/rooms/room/settings", settings);
  await change({ "limits.room_players": "5" });
  await change({ "room.name": "The Hall" });
  assert.deepEqual(await ada.all("renamed"), [{ type: "renamed", name: "The Hall" }]);
  assert.equal((await ada.all("welcome")).length, 1);

  await change({ "walk.speed": "2" });
  assert.equal((await ada.all("welcome"))[1].room.speed, 2);
});

test("a grid that is too large to keep plain comes whole, with gzip or without", async () => {
  const side = 1024;
  const rows = times(side, (y) => (y % 2 ? "r.g@" : ".rr.").repeat(side / 4));
  const server = await serveRows(rows, { set: { "map.costs": "r=0.5,g=1.5" } });
  const fetched = async (encoding: string) => {
    const headers = { "Accept-Encoding": encoding };
    const response = await fetch(`${server.url}/api/rooms/room/grid?factors=1`, { headers });
    assert.equal(response.headers.get("content-encoding") ?? "identity", encoding);
    return response.text();
  };
  const plain = await fetched("identity");
  assert.ok(plain.length > 5e6 && plain === (await fetched("gzip")));

  const grid = JSON.parse(plain);
  assert.deepEqual(
    grid.rows,
    rows.map((row) => row.replace(/[rg]/g, ".")),
  );
  assert.equal(grid.factors.length, (side / 2) * (side / 4) * 3);
  assert.deepEqual(grid.factors[0], [1, 0, 2, 0.5]);
  assert.deepEqual(grid.factors.at(-1), [side - 2, side - 1, 1, 1.5]);
});

test("an address can leave only so many different long lists unread", async () => {
  const ids = times(1500, (i) => `${"room".repeat(50)}${1000 + i}`);
  const server = await startServer({ maps: [openRooms(...ids)] });
  const agent = new Agent();
  const unread = async (query: string) => {
    const [response] = await once(get(`${server.url}/api/rooms?${query}`, { agent }), "response");
    return response.statusCode as number;
  };
  assert.deepEqual(new Set(await Promise.all(times(40, () => unread("")))), new Set([200]));
  assert.ok((await Promise.all(times(40, (i) => unread(`after=${ids[i]}`)))).includes(429));
  assert.equal(await unread("limit=20"), 200);
  agent.destroy();
});

test("a school of 500 gets in from one address, while its browsers keep their connections", async () => {
  const server = await serveRows(openGround(40, 40));
  const agent = new Agent({ keepAlive: true, maxFreeSockets: Infinity });
  const page = async () => {
    const [response] = (await once(get(`${server.url}/api/rooms`, { agent }), "response")) as [
      IncomingMessage,
    ];
    await once(response.resume(), "end");
    return response.statusCode;
  };
  assert.deepEqual(new Set(await Promise.all(times(900, page))), new Set([200]));
  await Promise.all(times(500, () => Socket.join(server, { sight: 1 })));
  agent.destroy();
  await server.stop();
});

test("a socket that is refused is told why on asking, and the host is told which setting", async () => {
  const server = await serveRows(openGround(5, 5), {
    set: { "limits.connections_per_address": 1 },
  });
  assert.equal((await call(server, "GET", "/ws")).status, 426);
  await Socket.join(server);

  await assert.rejects(Socket.open(server), /429/);
  assert.equal((await call(server, "GET", "/ws")).body.code, "rate_limited");
  await server.logged(/too many connections.*limits\.connections_per_address.*127\.0\.0\.1/);
});

test("blocks have a rate of their own", async () => {
  const server = await serveRows(openGround(5, 5), { set: { "limits.messages_per_second": 1000 } });
  const [ada, bo] = [await Socket.join(server), await Socket.join(server)];
  const block = () => ada.ask({ type: "block", player: bo.you, blocked: true });
  const answers = await Promise.all(times(200, block));
  assert.equal(answers[59].type, "blocks");
  assert.ok(answers.some(({ code }) => code === "rate_limited"));
});

async function ownedRoom() {
  const set = { "rooms.field.room.template": true, "limits.edited_tiles": 80 };
  const server = await serveDrawn({ field: openGround(200, 200) }, set);
  const owner = jwt("ada");
  await call(server, "POST", "/api/rooms", { template: "field", id: "own" }, owner);
  return { server, owner };
}

test("an owner has an eighth of the edits, and of the tiles of places, that a builder has", async () => {
  const { server, owner } = await ownedRoom();
  const edit = async (count: number, token?: string) => {
    const tiles = times(count, (x) => ({ at: [x, 1], furniture: "rug" }));
    return (await call(server, "PATCH", "/api/rooms/own/tiles", { tiles }, token)).status;
  };
  assert.deepEqual([await edit(10, owner), await edit(11, owner), await edit(11)], [200, 400, 200]);

  const cover = (rows: number, token?: string) =>
    putPlace(server, "own/lawn", { tiles: [[0, 0, 128, rows]] }, token);
  await putPlace(server, "own/yard", { tiles: [[0, 0, 128, 128]] }, owner);
  assert.equal((await cover(128, owner)).status, 201);
  assert.match((await cover(129, owner)).body.message, /32768 tiles/);
  assert.equal((await cover(129)).status, 200);
});

test("what a template has doesn't count against an owner's eighth", async () => {
  const { server, owner } = await ownedRoom();
  const row = (y: number, count: number) => ({
    tiles: times(count, (x) => ({ at: [x, y], furniture: "rug" })),
  });
  await call(server, "PATCH", "/api/rooms/field/tiles", row(1, 50));
  await putPlace(server, "field/lawn", { tiles: [[0, 0, 200, 200]] });
  await call(server, "POST", "/api/rooms", { template: "field", id: "rich" }, owner);
  const edit = async (count: number) =>
    (await call(server, "PATCH", "/api/rooms/rich/tiles", row(2, count), owner)).status;
  assert.deepEqual([await edit(10), await edit(11)], [200, 400]);
  assert.equal((await putPlace(server, "rich/sign", { tiles: [[1, 1]] }, owner)).status, 201);
});

test("of an address that fills a room's thread, those are slowed who take the time", async (t) => {
  const unpaced = { "limits.moves_per_second": 1000, "limits.messages_per_second": 1000 };
  const set = { ...unpaced, "walk.crowd": "solid" };
  const server = await serveRows(openGround(200, 200), { set });
  t.after(() => server.stop());
  const enter = (at: number[]) => Socket.join(server, { at });
  const [bystander] = await Promise.all(
    [
      [190, 189],
      [189, 190],
      [191, 190],
      [190, 191],
    ].map(enter),
  );
  const clickers = await Promise.all(times(6, (x) => enter([2 * x, 2])));

  let slowed!: Socket;
  const keepClicking = async (clicker: Socket) => {
    while (!slowed) {
      const { message } = await clicker.ask({ type: "move", to: [190, 190], nearest: true });
      if (message?.includes("take long to plan")) slowed = clicker;
    }
  };
  // Each gets all its answers, also for a search that was held back.
  await Promise.all(clickers.map(keepClicking));
  assert.equal((await slowed.ask({ type: "stop" })).type, "walk");
  assert.equal((await bystander.ask({ type: "move", to: [190, 188], nearest: true })).type, "walk");
});

test("an owner can't choose what it costs to check their room's password", async () => {
  const { server, owner } = await ownedRoom();
  const hash = `$argon2id$v=19$m=524288,t=12,p=1$c29tZXNhbHRzb21lc2FsdA$${"A".repeat(43)}`;
  const lock = (password: string, token?: string) =>
    call(server, "PATCH", "/api/rooms/own/settings", { "room.password": password }, token);
  assert.match((await lock(hash, owner)).body.message, /Only an admin can give a hash/);
  assert.equal((await lock("sesame", owner)).status, 200);
  assert.equal((await lock(hash)).status, 200);
});

test("an address's visitors can make 600 rooms a day", async () => {
  const server = await serveDrawn({ den: ["."] }, { "rooms.den.room.template": true });
  const make = (token?: string) => call(server, "POST", "/api/rooms", { template: "den" }, token);
  const statuses = await Promise.all(times(5, async () => (await make(jwt("greedy"))).status));
  assert.equal(statuses.filter((status) => status === 201).length, 3);
  for (let made = 3; made < 600; made++) assert.equal((await make(jwt(`p${made}`))).status, 201);
  assert.match((await make(jwt("late"))).body.message, /many rooms today/);
  assert.equal((await make()).status, 201);
});
