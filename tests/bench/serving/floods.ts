// What others wait while one address does the dearest things that the default limits allow.

import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { folderWith, mapOf, type Server, startServer } from "../../support/plaza.ts";
import { call, openGround, Socket } from "../../support/socket.ts";
import { noise, town } from "./maps.ts";
import { copies, rounded, withPlaza } from "./rig.ts";

const defaults = { "limits.connections_per_address": 600 };

function peakMegabytes({ child }: Server) {
  const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
  return rounded(Number(status.match(/VmHWM:\s*(\d+)/)?.[1]) / 1000);
}

/** Prints the longest that each probe took while the flood lasted, and before it. */
async function probe(
  label: string,
  server: Server,
  flood: () => Promise<unknown>,
  probes: Record<string, () => Promise<unknown>>,
) {
  const longestDuring = async (running: Promise<unknown>) => {
    let over = false;
    const ended = running.finally(() => {
      over = true;
    });
    const longest = Object.values(probes).map(async (act) => {
      let most = 0;
      for (; !over; await sleep(100)) {
        const start = performance.now();
        await act();
        most = Math.max(most, performance.now() - start);
      }
      return rounded(most);
    });
    await ended;
    return Promise.all(longest);
  };
  const before = await longestDuring(sleep(1000));
  const during = await longestDuring(flood());
  const parts = Object.keys(probes).map((name, i) => `${name} ${during[i]} ms (${before[i]})`);
  console.log(`  ${label}: ${parts.join(", ")}; peak ${peakMegabytes(server)} MB`);
}

function flood(kind: "get" | "block" | "crowd" | "edit" | "place", url: string) {
  const flooder = fileURLToPath(new URL("flooder.ts", import.meta.url));
  return () => once(fork(flooder, [kind, url]), "exit");
}

function joins(server: Server, token?: string) {
  return async () => (await Socket.join(server, { token, room: "room0" })).leave();
}

async function directory(server: Server) {
  const ada = await Socket.join(server);
  const probes = { ping: () => ada.now(), join: joins(server) };
  await probe("the list of 5,000 rooms", server, flood("get", `${server.url}/api/rooms`), probes);
}

async function blocks(server: Server) {
  const tiles = [{ at: [1, 1], furniture: "rug" }];
  const edit = () => call(server, "PATCH", "/api/rooms/room0/tiles", { tiles });
  const probes = { join: joins(server), edit };
  await probe("blocks from 240 guests", server, flood("block", server.socketUrl), probes);
}

/** Guests copy a room that is full of edits, or of places. */
async function ownRooms(kind: "edit" | "place") {
  const rugs = Array.from({ length: 65_000 }, (_, i) => ({
    at: [i % 256, i >> 8],
    furniture: "rug",
  }));
  const run = async (server: Server) => {
    if (kind === "edit") await call(server, "PATCH", "/api/rooms/full/tiles", { tiles: rugs });
    for (const name of kind === "place" ? ["a", "b", "c", "d"] : []) {
      const place = { tiles: [[0, 0, 256, 31]], entry: name, quiet: true };
      await call(server, "PUT", `/api/rooms/full/places/${name}`, place);
    }
    const edit = () => call(server, "PATCH", "/api/rooms/room0/tiles", { tiles: [rugs[0]] });
    const place = () => call(server, "PUT", "/api/rooms/room0/places/a", { tiles: [[0, 0, 1, 1]] });
    const probes = { join: joins(server), edit, place };
    await probe(`${kind}s in 20 guests' full rooms`, server, flood(kind, server.url), probes);
  };
  const settings = { ...defaults, "rooms.full.room.template": "true" };
  await withPlaza({ room0: town(64), full: town(256) }, run, settings);
}

function crowds() {
  const ids = Array.from({ length: 20 }, (_, index) => `solid${index}`);
  const field = mapOf(openGround(256, 256));
  const maps = { room0: town(64), ...Object.fromEntries(ids.map((id) => [id, field])) };
  const run = async (server: Server) => {
    const ada = await Socket.join(server, { room: "room0" });
    const probes = { ping: () => ada.now(), join: joins(server) };
    await probe("dear clicks in 20 solid rooms", server, flood("crowd", server.socketUrl), probes);
  };
  return withPlaza(maps, run, { ...defaults, "walk.crowd": "solid" });
}

async function grid(server: Server) {
  const probes = { "another room's map": () => call(server, "GET", "/api/rooms/room0/map") };
  await call(server, "GET", "/api/rooms/huge/heat");
  const label = `the factors of 4096×4096, from ${peakMegabytes(server)} MB`;
  await probe(label, server, flood("get", `${server.url}/api/rooms/huge/grid?factors=1`), probes);
}

async function millionGuests() {
  const options = { maps: [folderWith({ "room0.map": town(64) })], data: folderWith() };
  const first = await startServer(options);
  const tokens: string[] = [];
  while (tokens.length < 200) tokens.push((await Socket.join(first)).welcome.token);
  await first.stop();
  execFileSync("sqlite3", [
    join(options.data, "plaza.db"),
    `DELETE FROM sessions;
     INSERT INTO people (id, player, name, look, role, room, seen)
     SELECT 'guest:' || lower(hex(randomblob(10))), 1000000 + value, 'Guest ' || value, '', 'visitor',
       'room0', ${Date.now()} - value FROM generate_series(1, 1000000)`,
  ]);

  const server = await startServer(options);
  const probes = { join: joins(server), return: () => joins(server, tokens.pop())() };
  let found: { id: string }[] = [];
  const search = async () => {
    found = (await call(server, "GET", "/api/people?q=guest%20999999")).body;
  };
  await probe("a search of 1,000,000 guests", server, search, probes);
  const erase = () => call(server, "DELETE", `/api/people/${found[0].id}`);
  await probe("an erasure among them", server, erase, probes);
  await server.stop();
}

export async function underFloods() {
  await withPlaza(copies(town(64), 5000), directory, defaults);
  await withPlaza(copies(town(64), 1), blocks, defaults);
  await crowds();
  await ownRooms("edit");
  await ownRooms("place");
  await withPlaza({ room0: town(64), huge: noise(4096) }, grid, defaults);
  await millionGuests();
}
