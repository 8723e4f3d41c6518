import assert from "node:assert/strict";
import { rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, mapOf, runPlaza, startServer } from "../support/plaza.ts";
import { call, type Json, openGround, Socket } from "../support/socket.ts";
import { tiledMap, tilesPng } from "../support/tiled.ts";

test("a changed map is reloaded round its people, and a broken one leaves the room running", async () => {
  const folder = folderWith({ "room.map": mapOf(openGround(5, 1)) });
  const server = await startServer({ maps: [folder] });
  const [ada, bo] = [
    await Socket.join(server, { at: [0, 0] }),
    await Socket.join(server, { at: [4, 0] }),
  ];

  for (const half of ["", "type octile\nheight 1\nwidth 5\nmap\n.."]) {
    const from = server.output.stderr.length;
    writeFileSync(join(folder, "room.map"), half);
    await server.logged(/map not reloaded.*room\.map/, from);
  }
  assert.equal((await ada.all("welcome")).length, 1);

  writeFileSync(join(folder, "room.map"), mapOf(["....@"]));
  await Promise.all([ada.next("welcome"), bo.next("welcome")]);
  assert.deepEqual(
    [ada.arrival, bo.arrival],
    [
      [0, 0],
      [3, 0],
    ],
  );
  assert.equal((await ada.next("walk")).placed, true);
  await server.stop();
});

test("edits and people keep their place when an infinite map grows, and lie dormant outside it", async () => {
  const folder = folderWith({ "room.tmj": tiledMap(["...."], [], 0), "tiles.png": tilesPng });
  const server = await startServer({ maps: [folder] });
  const ada = await Socket.join(server, { at: [1, 0] });
  await call(server, "PATCH", "/api/rooms/room/tiles", { tiles: [{ at: [3, 0], blocked: true }] });
  const rowAfter = async (row: string, left: number) => {
    writeFileSync(join(folder, "room.tmj"), tiledMap([row], [], left));
    await ada.next("welcome");
    return (await call(server, "GET", "/api/rooms/room/grid")).body.rows[0];
  };

  assert.equal(await rowAfter("........", -4), ".......@");
  assert.deepEqual(ada.arrival, [5, 0]);
  assert.equal(await rowAfter("..", 0), "..");
  assert.equal(await rowAfter(".....", 0), "...@.");
  await server.stop();
});

test("a folder's other files and bad maps stop no room, and rooms come and go with their files", async () => {
  const folder = folderWith({
    "good.map": mapOf(["..."]),
    "good.tmj": tiledMap(["....."]),
    "good.json": '{"name":"a package"}',
    "bad.map": "type octile\nheight 9\nwidth 9\nmap\n",
    "package.json": "{}",
    "notes.txt": "hello",
  });
  utimesSync(join(folder, "good.map"), 1000, 1000);
  const server = await startServer({ maps: [folder] });
  const rooms = async () =>
    (await call(server, "GET", "/api/rooms")).body.map((room: Json) => room.id);
  assert.deepEqual(await rooms(), ["good"]);
  assert.equal((await Socket.join(server)).welcome.room.width, 5);
  await server.logged(/map skipped room=bad[\s\S]*two maps have one name/);
  assert.doesNotMatch(server.output.stderr, /package|notes/);

  writeFileSync(join(folder, "bad.map"), mapOf(["."]));
  await server.logged(/room opened room=bad/);
  assert.deepEqual(await rooms(), ["bad", "good"]);
  rmSync(join(folder, "bad.map"));
  await server.logged(/room closed room=bad/);
  assert.deepEqual(await rooms(), ["good"]);
  await server.stop();
});

test("start-up stops with status 2 and the cause where it has nothing right to serve", async () => {
  const folder = folderWith({ "bad.map": "type octile\nheight x\n" });
  const taken = await startServer({ maps: [folderWith({ "a.map": mapOf(["."]) })] });
  for (const [args, cause] of [
    [["--maps", join(folder, "bad.map")], /bad\.map:2: /],
    [["--maps", join(folder, "missing.tmx")], /missing\.tmx/],
    [["--maps", folderWith()], /no map to serve/],
    [["--set", "rooms.default=attic"], /no room "attic"/],
    [["--set", "walk.sped=3"], /walk\.speed/],
    [["--set", "listen.proxies=10.0.0.0/33"], /listen\.proxies/],
    [["--port", `${taken.port}`], /Can't listen/],
  ] as const) {
    const port = args[0] === "--port" ? [] : ["--port", "0"];
    const { status, stdout, stderr } = await runPlaza([
      "serve",
      "--data",
      folderWith(),
      ...port,
      ...args,
    ]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
  }
  await taken.stop();
});
