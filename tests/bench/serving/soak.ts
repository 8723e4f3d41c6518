// Runs a server for a long time while people come and go, and fails if its memory grows.

import { load, metricsOf } from "../../support/load.ts";
import { countryside, town } from "./maps.ts";
import { rounded, tell, withPlaza } from "./rig.ts";

const minutes = 20;
/** Players without a socket pile up for a minute, and the store's cache fills. */
const warmUpMinutes = 5;
const mostGrowth = 0.05;

export function soak() {
  const maps = { small: town(64), big: town(256), weighted: countryside(128) };
  return withPlaza(maps, async ({ url }) => {
    const mebibytes: number[] = [];
    const sample = async () => {
      mebibytes.push((await metricsOf(url)).process_resident_memory_bytes / 2 ** 20);
      console.log(`  minute ${mebibytes.length}: ${mebibytes.at(-1)?.toFixed(2)} MiB`);
    };
    const sampling = setInterval(sample, 60_000);
    const flags = { players: 150, rooms: 3, sight: 24, churn: 15, seconds: 60 * minutes + 1 };
    const figures = await load(url, flags).finally(() => clearInterval(sampling));
    tell(`${(await metricsOf(url)).plaza_joins_total} joins`, figures);

    const [warm, ...later] = mebibytes.slice(warmUpMinutes - 1);
    const growth = Math.max(...later) / warm - 1;
    console.log(`  memory grew by ${rounded(100 * growth)}% after minute ${warmUpMinutes}`);
    if (growth > mostGrowth) process.exitCode = 1;
  });
}
