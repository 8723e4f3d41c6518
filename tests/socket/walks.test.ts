import assert from "node:assert/strict";
import { test } from "node:test";
import { positionAt } from "@plaza/sdk";
import { folderWith, mapOf, startServer } from "../support/plaza.ts";
import { call, type Json, openGround, Socket, serveRows } from "../support/socket.ts";

test("a click is answered with the cheapest walk, and everyone gets the same event", async () => {
  const server = await serveRows(["rrrrr", ".ggg."], {
    args: ["--cost", "r=0.5", "--cost", "g=3"],
  });
  const ada = await Socket.join(server, { at: [0, 1] });
  const bo = await Socket.join(server, { name: "Bo", at: [2, 0] });
  assert.equal((await ada.next("enter")).player.name, "Bo");

  const walk = await ada.ask({ type: "move", to: [4, 1] });
  assert.deepEqual(walk.path, [
    [0, 1, 0],
    [1, 0, 177],
    [3, 0, 427],
    [4, 1, 780],
  ]);
  assert.equal(walk.cost, 3.121);
  assert.deepEqual(await bo.next("walk"), walk);

  const late = await Socket.join(server);
  assert.deepEqual(late.welcome.players[0].walk, { start: walk.start, path: walk.path });
  await server.stop("SIGINT");
  assert.equal(await ada.closed, 1012);
});

test("in a storm of clicks all see one order, each request has one answer, and nobody jumps", async () => {
  const rows = openGround(40, 40).map((row, y) =>
    y % 4 === 2 ? `.${"@".repeat(18)}..${"@".repeat(18)}.` : row,
  );
  const server = await serveRows(rows, { set: { "limits.moves_per_second": 0, "walk.speed": 50 } });
  const players: Socket[] = [];
  for (let i = 0; i < 6; i++) players.push(await Socket.join(server));

  let seed = 1;
  const below = (bound: number) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % bound;
  };
  const anyRequest = () =>
    below(8) === 0 ? { type: "stop" } : { type: "move", to: [below(40), below(40)] };
  await Promise.all(
    players.map(async (player) => {
      for (let round = 0; round < 40; round++) {
        await Promise.all([player.ask(anyRequest()), player.ask(anyRequest())]);
      }
    }),
  );

  const [walks, ...others] = await Promise.all(players.map((player) => player.all("walk")));
  assert.ok(walks.length > 100);
  for (const other of others) assert.deepEqual(other, walks);
  for (const player of players) {
    const answers = player.events.filter((e) => e.re && (e.player ?? player.you) === player.you);
    assert.equal(new Set(answers.map((answer) => answer.re)).size, answers.length);
  }
  const current = new Map<number, Json>(
    players[5].welcome.players.map((p: Json) => [p.id, p.walk]),
  );
  for (const walk of walks) {
    const { x, y } = positionAt(current.get(walk.player), walk.start);
    assert.ok(Math.hypot(x - walk.path[0][0], y - walk.path[0][1]) < 0.05, JSON.stringify(walk));
    current.set(walk.player, walk);
  }
  await server.stop();
});

test("requests may follow a join without waiting for its welcome", async () => {
  const server = await serveRows(openGround(5, 5));
  const ada = await Socket.open(server);
  assert.equal((await ada.ask({ type: "stop" })).code, "not_joined");
  assert.equal((await ada.ask({ type: "ping" })).type, "pong");

  ada.send({ type: "join", name: "Ada", unknown: [{}] });
  ada.send({ type: "move", to: [0, 0] });
  assert.deepEqual((await ada.next("walk")).path[0], [2, 2, 0]);
  assert.equal((await ada.ask({ type: "join", name: "Ada" })).code, "already_joined");
  await server.stop();
});

test("rooms are apart, are listed with their head counts, and have their own settings", async () => {
  const ground = mapOf(openGround(5, 5));
  const server = await startServer({
    maps: [folderWith({ "b.map": ground, "a é.map": ground, "c.map": ground })],
    set: { "rooms.b.walk.speed": 9, "rooms.b.limits.room_players": 1 },
  });
  const ada = await Socket.join(server);
  const bo = await Socket.join(server, { room: "b" });
  assert.deepEqual([ada.welcome.room.id, ada.welcome.room.speed], ["a é", 4]);
  assert.equal(bo.welcome.room.speed, 9);
  await bo.ask({ type: "move", to: [0, 0] });
  assert.deepEqual(await ada.all("walk"), []);

  assert.equal((await Socket.tryJoin(server, { room: "b" })).code, "room_full");
  assert.equal((await Socket.tryJoin(server, { room: "d" })).code, "no_room");
  const { body } = await call(server, "GET", "/api/rooms");
  assert.deepEqual(
    body.map((room: Json) => [room.id, room.players]),
    [
      ["a é", 1],
      ["b", 1],
      ["c", 0],
    ],
  );
  assert.equal((await call(server, "GET", "/api/rooms/a%20%C3%A9/grid")).body.width, 5);
  await server.stop();
});

test("one who asks to see less is told of others as they come into sight and leave it", async () => {
  const server = await serveRows(openGround(200, 3), { set: { "walk.speed": 60 } });
  const watcher = await Socket.join(server, { at: [100, 1], sight: 5 });
  const walker = await Socket.join(server, { at: [0, 1] });
  assert.equal(watcher.welcome.sight, 5);
  assert.equal(walker.welcome.players.length, 2);
  assert.deepEqual(await watcher.all("enter"), []);

  const { path } = await walker.ask({ type: "move", to: [199, 1] });
  assert.deepEqual((await watcher.next("enter")).player.walk.path, path);
  assert.equal((await watcher.next("leave")).reason, "out_of_sight");
  await server.stop();
});

test("each walk comes once, though an edit has changed how far others see", async () => {
  const server = await serveRows(openGround(64, 64));
  const setCost = (cost: number | null) =>
    call(server, "PATCH", "/api/rooms/room/tiles", { tiles: [{ at: [0, 0], cost }] });
  await setCost(0.1);
  const ada = await Socket.join(server, { sight: 48 });
  await setCost(null);
  const bo = await Socket.join(server, { sight: 48 });

  const walk = await bo.ask({ type: "move", to: [30, 30] });
  assert.deepEqual(await ada.all("walk"), [walk]);
  await server.stop();
});
