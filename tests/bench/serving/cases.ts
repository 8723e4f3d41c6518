// The loads of docs/performance.md. Latencies are printed as p50 / p99 / max.

import { setTimeout as sleep } from "node:timers/promises";
import { type LoadFlags, load, metricsOf } from "../../support/load.ts";
import type { Server } from "../../support/plaza.ts";
import { call, Socket } from "../../support/socket.ts";
import { games } from "./games.ts";
import { countryside, town } from "./maps.ts";
import {
  bareMicrosPerWalk,
  copies,
  loadBaseline,
  microsPerWalk,
  percentOfCore,
  requireSound,
  rounded,
  spread,
  tell,
  withPlaza,
} from "./rig.ts";
import { routes, solid, templates } from "./worlds.ts";

const seconds = 10;

const inRooms = (rooms: number, flags: LoadFlags) =>
  withPlaza(copies(town(64), rooms), ({ url }) => load(url, { rooms, seconds, ...flags }));

async function againstBaseline(rooms: number, players: number, baselineSeconds: number) {
  tell("Plaza, compact", await inRooms(rooms, { players, compact: true }));
  const plaza = await inRooms(rooms, { players });
  tell("Plaza, JSON", plaza);
  console.log(`  bare send loop: ${rounded(bareMicrosPerWalk(plaza))} µs a walk`);
  for (const noDelay of [true, false]) {
    const baseline = await loadBaseline(plaza, { seconds: baselineSeconds }, noDelay);
    tell(noDelay ? "baseline" : "baseline with Nagle's delay", baseline);
    console.log(
      `    ${rounded(microsPerWalk(baseline) / microsPerWalk(plaza))}× Plaza's CPU on JSON`,
    );
  }
}

async function bytes() {
  const runs: [string, string, Record<string, number>][] = [
    ["even ground", town(64), {}],
    ["mixed factors, 512×512", countryside(512), {}],
    ["mixed factors, at speed 3", countryside(64), { "walk.speed": 3 }],
  ];
  for (const [label, room, settings] of runs) {
    for (const players of [50, 500]) {
      const flags = { players, compact: true, seconds: 6 } as const;
      const figures = await withPlaza({ room }, ({ url }) => load(url, flags), settings);
      tell(`${players} on ${label}`, figures);
    }
  }
}

async function hidden() {
  for (const [rooms, players] of [
    [40, 2000],
    [1, 1000],
  ]) {
    for (const hidden of [0, 0.8]) {
      const figures = await inRooms(rooms, { players, hidden, compact: true });
      tell(`${players} in ${rooms}, ${100 * hidden}% hidden`, figures);
    }
  }
}

/** With short walks, most stand long enough for calls to begin and end all the time. */
async function calls() {
  const turn = { "voice.turn_url": "turn:127.0.0.1", "voice.turn_secret": "unused" };
  for (const reach of [12, 3]) {
    for (const voice of [{}, { voice: true }] as LoadFlags[]) {
      await withPlaza(
        { room: town(64) },
        async ({ url }) => {
          const figures = await load(url, {
            players: 1000,
            compact: true,
            seconds,
            reach,
            ...voice,
          });
          tell(`1000 within ${reach} tiles${voice.voice ? ", taking calls" : ""}`, figures);
          console.log(
            `    ${(await metricsOf(url)).plaza_events_total} events for ${figures.clicks} clicks`,
          );
        },
        turn,
      );
    }
  }
}

async function sight() {
  for (const players of [5000, 7500, 10000, 15000]) {
    const flags = { players, sight: 24, compact: true, seconds } as const;
    tell(`${players}`, await withPlaza({ room: town(512) }, ({ url }) => load(url, flags)));
  }
}

async function empty() {
  const waited = 20;
  const maps = copies(town(64), 5000);
  await withPlaza(maps, async ({ url }, startSeconds) => {
    const before = await metricsOf(url);
    await sleep(1000 * waited);
    const after = await metricsOf(url);
    const cpu =
      (100 * (after.process_cpu_seconds_total - before.process_cpu_seconds_total)) / waited;
    const megabytes = after.process_resident_memory_bytes / 1e6;
    const parts = [`${rounded(startSeconds)} s to start`, `${rounded(cpu)}% of a core`];
    console.log(`  ${after.plaza_rooms} rooms: ${parts.join(", ")}, ${rounded(megabytes)} MB`);
  });
}

async function idle() {
  // Long enough for everyone to be pinged.
  const figures = await withPlaza(copies(town(64), 15), ({ url }) =>
    load(url, { players: 15000, rooms: 15, "click-every": 0, seconds: 23 }),
  );
  const bytes = (figures.server_bytes_after - figures.server_bytes_before) / figures.players;
  const cpu = percentOfCore(figures.server_cpu_seconds, figures);
  const joined = rounded(figures.join_seconds);
  console.log(`  ${rounded(bytes / 1024)} KiB each, ${cpu} of a core, joined in ${joined} s`);
  requireSound(figures);
}

function reconnect() {
  return withPlaza({ room: town(64) }, async ({ url }) => {
    const figures = await load(url, { players: 1000, drop: true, seconds: 3 });
    const back = figures.to_return_ms;
    console.log(`  ${back.count} back in ${spread(back)}, ${figures.twins} twins`);
    requireSound(figures);
  });
}

/** Does something again and again for as long as a load runs. */
async function during<T>(running: Promise<T>, act: () => Promise<unknown>): Promise<T> {
  let over = false;
  const ended = running.finally(() => {
    over = true;
  });
  while (!over) await act();
  return ended;
}

function fairness() {
  const maps = { huge: countryside(2048), small: town(64) };
  const unlimited = { "limits.moves_per_second": 0 };
  const run = async (server: Server) => {
    const flags = { room: "small", players: 200, seconds: seconds / 2 };
    tell("alone", await load(server.url, flags));
    const greedy = await Socket.join(server, { room: "huge", at: [0, 0] });
    const times: number[] = [];
    const search = async () => {
      const start = performance.now();
      await greedy.ask({ type: "move", to: [2047, 2047 - times.length], nearest: true });
      times.push(performance.now() - start);
    };
    tell("beside dear searches", await during(load(server.url, flags), search));
    const mean = times.reduce((sum, time) => sum + time) / times.length;
    console.log(`  ${times.length} dear searches, of ${rounded(mean)} ms each`);
  };
  return withPlaza(maps, run, unlimited);
}

async function quiet() {
  const figures = await withPlaza({ room: town(64) }, ({ url }) =>
    load(url, { players: 2, "click-every": 0.5, seconds }),
  );
  tell("2 players", figures);
}

function edits() {
  const side = 1024;
  return withPlaza({ room: town(side) }, async (server) => {
    const flags = { players: 200, seconds: seconds / 2 };
    tell("no edits", await load(server.url, flags));
    let count = 0;
    const edit = () => {
      count++;
      const tiles = [{ at: [(count * 389) % side, (count * 617) % side], blocked: true }];
      return Promise.all([call(server, "PATCH", "/api/rooms/room/tiles", { tiles }), sleep(100)]);
    };
    tell("10 edits a second", await during(load(server.url, flags), edit));

    const metrics = await metricsOf(server.url);
    const holds = metrics.plaza_edit_hold_seconds_count;
    const [bucket] = Object.entries(metrics).find(
      ([name, value]) => name.startsWith("plaza_edit_hold_seconds_bucket") && value === holds,
    ) ?? [""];
    const longest = 1000 * Number(bucket.split('"')[1]);
    const mean = rounded((1000 * metrics.plaza_edit_hold_seconds_sum) / holds);
    console.log(`  ${holds} edits held the room for ${mean} ms each, none over ${longest} ms`);
  });
}

export const cases: Record<string, () => Promise<void>> = {
  // The baseline can't keep up with this, so it gets less time in which to fall behind.
  crowd: () => againstBaseline(1, 1000, 2),
  rooms: () => againstBaseline(40, 2000, seconds / 2),
  bytes,
  hidden,
  sight,
  empty,
  idle,
  reconnect,
  fairness,
  quiet,
  edits,
  games,
  calls,
  solid,
  templates,
  routes,
};
