import assert from "node:assert/strict";
import { test } from "node:test";
import { folderWith, mapOf, type Server, startServer } from "../support/plaza.ts";
import { call, type Json, openGround, Socket, serveRows } from "../support/socket.ts";

const edit = (server: Server, tiles: Json) =>
  call(server, "PATCH", "/api/rooms/room/tiles", { tiles });
const grid = async (server: Server) =>
  (await call(server, "GET", "/api/rooms/room/grid?factors=1")).body;

test("edits show in the grid, outlast a restart, and null restores the map's own", async () => {
  const maps = [folderWith({ "room.map": mapOf(["..@", "..."]) })];
  let server = await startServer({ maps });
  const first = await edit(server, [
    { at: [0, 0], blocked: true, furniture: "plant" },
    { at: [2, 0], blocked: false },
    { at: [1, 1], cost: 3 },
    { at: [1, 1], blocked: true },
  ]);
  assert.equal(first.status, 200);
  await server.stop();

  server = await startServer({ maps, data: server.data });
  assert.deepEqual((await grid(server)).rows, ["@..", ".@."]);
  const ada = await Socket.join(server);
  assert.deepEqual(ada.welcome.room.edits, first.body.tiles);

  await edit(
    server,
    [
      [0, 0],
      [2, 0],
      [1, 1],
    ].map((at) => ({ at, blocked: null })),
  );
  assert.deepEqual(await grid(server), {
    width: 3,
    height: 2,
    rows: ["..@", "..."],
    factors: [[1, 1, 1, 3]],
  });
  assert.deepEqual((await ada.next("tiles")).tiles[0], {
    at: [0, 0],
    factor: 1,
    furniture: "plant",
  });
  await server.stop();
});

test("one invalid tile refuses the whole edit, and says why", async () => {
  const server = await serveRows(["..."], { set: { "limits.edited_tiles": 1 } });
  for (const [bad, cause] of [
    [{ at: [3, 0], blocked: true }, /3,0 is outside/],
    [{ at: [1, 0], cost: 0 }, /0.1 to 100/],
    [{ at: [1, 0], cost: "2" }, /tiles\[1\].cost/],
    [{ at: [1, 0], blocked: 1 }, /true or false/],
    [{ at: [1, 0], furniture: "<b>" }, /furniture/],
    [{ at: [1, 0] }, /needs blocked/],
    [{ at: [1, 0], blocked: true }, /limits.edited_tiles/],
  ] as const) {
    const { status, body } = await edit(server, [{ at: [0, 0], blocked: true }, bad]);
    assert.equal(status, 400);
    assert.match(body.message, cause);
  }
  assert.deepEqual((await grid(server)).rows, ["..."]);
  await server.stop();
});

test("edits that come together are all kept", async () => {
  const server = await serveRows(openGround(30, 2));
  await Promise.all(
    Array.from({ length: 30 }, (_, x) => edit(server, [{ at: [x, 0], blocked: true }])),
  );
  assert.equal((await grid(server)).rows[0], "@".repeat(30));
  await server.stop();
});

test("a wall across a walk brings one replacement to the same goal", async () => {
  const server = await serveRows(openGround(60, 3), { set: { "walk.speed": 1 } });
  const ada = await Socket.join(server, { at: [0, 0] });
  await ada.ask({ type: "move", to: [59, 0] });
  await edit(
    server,
    [0, 1].map((y) => ({ at: [50, y], blocked: true })),
  );

  const detour = await ada.next("walk");
  assert.deepEqual(detour.path.at(-1).slice(0, 2), [59, 0]);
  assert.ok(detour.path.some(([, y]: number[]) => y === 2));
  assert.equal((await ada.all("walk")).length, 2);
  await server.stop();
});

test("the grid has factors only when they are asked for", async () => {
  const server = await serveRows(["..."]);
  await edit(server, [{ at: [1, 0], cost: 2 }]);
  for (const [query, factors] of [[""], ["?factors=1", [[1, 0, 1, 2]]], ["?factors=0"]]) {
    const { body } = await call(server, "GET", `/api/rooms/room/grid${query}`);
    assert.deepEqual(body.factors, factors);
  }
  await server.stop();
});
