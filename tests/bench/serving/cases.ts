// The loads of docs/performance.md. Latencies are printed as p50 / p99 / max.

import { setTimeout as sleep } from "node:timers/promises";
import { load, metricsOf } from "../../support/load.ts";
import type { Server } from "../../support/plaza.ts";
import { call, Socket } from "../../support/socket.ts";
import { countryside, town } from "./maps.ts";
import {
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

const seconds = 10;

async function againstBaseline(rooms: number, players: number, baselineSeconds: number) {
  const plaza = await withPlaza(copies(town(64), rooms), ({ url }) =>
    load(url, { rooms, players, seconds }),
  );
  tell("Plaza", plaza);
  for (const noDelay of [true, false]) {
    const baseline = await loadBaseline(plaza, { seconds: baselineSeconds }, noDelay);
    tell(noDelay ? "baseline" : "baseline with Nagle's delay", baseline);
    console.log(`    ${rounded(microsPerWalk(baseline) / microsPerWalk(plaza))}× Plaza's CPU`);
  }
}

async function sight() {
  // The second room has a quarter of the area and of the players, and so the same crowd in sight.
  for (const [side, players] of [
    [512, 5000],
    [256, 1250],
  ]) {
    const figures = await withPlaza({ room: town(side) }, ({ url }) =>
      load(url, { players, sight: 24, seconds }),
    );
    tell(`${players} on ${side}×${side}`, figures);
  }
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
  sight,
  idle,
  reconnect,
  fairness,
  quiet,
  edits,
};
