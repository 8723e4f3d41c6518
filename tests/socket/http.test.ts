import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, startServer } from "../support/plaza.ts";
import { call, openGround, Socket, serveRows } from "../support/socket.ts";
import { tiledMap, tilesPng } from "../support/tiled.ts";

test("pages, maps and images come with ETags, compressed where that helps", async () => {
  const script = "console.log('hello');\n".repeat(50_000);
  const web = folderWith({ "index.html": "<p>game", "lab.html": "<p>lab", "game.js": script });
  const maps = [folderWith({ "room.tmj": tiledMap(openGround(50, 50)), "tiles.png": tilesPng })];
  const server = await startServer({ maps, set: { "paths.web": web } });

  for (const [path, encoding] of [
    ["/game.js", "gzip"],
    ["/api/rooms/room/map", "gzip"],
    ["/api/rooms/room/images/0", null],
  ] as const) {
    const first = await fetch(server.url + path);
    await first.arrayBuffer();
    assert.deepEqual([first.status, first.headers.get("content-encoding")], [200, encoding]);
    const headers = { "If-None-Match": first.headers.get("etag") ?? "" };
    assert.equal((await fetch(server.url + path, { headers })).status, 304);
  }
  const plain = await fetch(`${server.url}/game.js`, {
    headers: { "Accept-Encoding": "gzip;q=0" },
  });
  assert.deepEqual([plain.headers.get("content-encoding"), await plain.text()], [null, script]);
  assert.equal((await call(server, "GET", "/?room=a")).body, "<p>game");
  assert.equal((await call(server, "GET", "/lab/")).body, "<p>lab");
  assert.equal((await call(server, "HEAD", "/")).status, 200);
  assert.equal((await call(server, "POST", "/healthz")).status, 405);
  await server.stop();
});

test("no path of a request reaches a file that isn't a page or a map's image", async () => {
  const top = folderWith({
    "web/index.html": "",
    "web/.hidden.txt": "secret",
    "secret.txt": "secret",
    "maps/room.tmj": tiledMap(["."]),
    "maps/tiles.png": "secret, and no picture",
  });
  const server = await startServer({
    maps: [join(top, "maps")],
    set: { "paths.web": join(top, "web") },
  });
  for (const path of [
    "/../secret.txt",
    "/%2e%2e/secret.txt",
    "/..%2fsecret.txt",
    `/${top}/secret.txt`,
    `/${encodeURIComponent(top)}%2fsecret.txt`,
    "/.hidden.txt",
    "/index.html%00",
    "/api/rooms/room/images/0",
    "/api/rooms/room/images/-1",
    "/api/rooms/room/images/room.tmj",
  ]) {
    const [response] = await once(get({ host: "127.0.0.1", port: server.port, path }), "response");
    assert.equal(response.resume().statusCode, 404, path);
  }
  await server.stop();
});

test("JSON logs keep a player's text in its field", async () => {
  const server = await serveRows(["."], { set: { "log.format": "json", "log.level": "debug" } });
  const name = '","level":"error {} %v';
  await Socket.join(server, { name });
  await server.stop();
  const lines = server.output.stderr
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const entered = lines.find((line) => line.message === "player entered");
  assert.deepEqual([entered.name, entered.level, entered.player], [name, "debug", 1]);
});

test("a listed site may read every kind of route, and no other site may", async () => {
  const site = "https://site.example";
  const server = await startServer({ set: { "listen.origins": site } });
  for (const path of ["/api/rooms", "/api/rooms/square/grid", "/api/rooms/square/images/0"]) {
    const allowedFor = async (origin: string) => {
      const response = await fetch(server.url + path, { headers: { origin } });
      await response.arrayBuffer();
      return response.headers.get("access-control-allow-origin");
    };
    assert.equal(await allowedFor(site), site, path);
    assert.equal(await allowedFor("https://other.example"), null, path);
  }
  await server.stop();
});
