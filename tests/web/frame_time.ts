// Measures the game's frames with 500 walkers, beside the same room with one.
// usage: node --import tsx tests/web/frame_time.ts
import { join } from "node:path";
import { Client, type Tile } from "@plaza/sdk";
import type { CDPSession } from "playwright-core";
import { WebSocket } from "ws";
import { launchBrowser, openPage } from "../support/browser.ts";
import { folderWith, mapOf, startServer, top } from "../support/plaza.ts";
import { Visitor } from "../support/visitor.ts";

const frames = 60;
const crowd = 500;

const browser = await launchBrowser();
const devtools = await browser.newBrowserCDPSession();

/** CPU seconds so far of the page's main thread, and of the process that stands in for a GPU. */
async function cpuSeconds(page: CDPSession): Promise<number[]> {
  const { metrics } = await page.send("Performance.getMetrics");
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  return [
    metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN,
    processInfo.find(({ type }) => type === "GPU")?.cpuTime ?? Number.NaN,
  ];
}

/** Everyone crosses a field of `columns` × `rows` tiles in the middle of the map, very slowly. */
async function measure(map: "town" | number, walkers: number, columns: number, rows: number) {
  const [room, size] = map === "town" ? ["square", 36] : ["field", map];
  const server = await startServer({
    maps:
      map === "town"
        ? []
        : [folderWith({ "field.map": mapOf(Array(size).fill(".".repeat(size))) })],
    set: {
      "paths.web": join(top, "clients/web/dist"),
      "paths.town": join(top, "server/town"),
      "walk.speed": 0.1,
      "limits.connections_per_address": 0,
    },
  });
  const tileAt = (x: number, y: number): Tile => [
    (size - columns) / 2 + (x % columns),
    (size - rows) / 2 + (y % rows),
  ];
  const address = `${server.url}/?room=${room}&at=${size / 2},${size / 2}`;
  const { page } = await openPage(browser, address, { viewport: { width: 1280, height: 720 } });
  const visitor = new Visitor(page);
  await visitor.introduce("Watcher");
  await visitor.isIn(room);

  const bots: Client[] = [];
  for (let i = 0; i < walkers; i++) {
    const [x, y] = [i * 7, Math.floor(i / 3)];
    const bot = await Client.join(server.url, { name: `Walker ${i}`, at: tileAt(x, y), WebSocket });
    await bot.move(tileAt(x + columns / 2, y + (i % rows)), { nearest: true });
    bots.push(bot);
  }

  const drawFrames = (count: number) =>
    visitor.ask(async ({ stage }, count) => {
      const last = stage.framesDrawn + count;
      while (stage.framesDrawn < last) await new Promise(requestAnimationFrame);
      return stage.room?.people.sightings.length;
    }, count);
  const meter = await page.context().newCDPSession(page);
  await meter.send("Performance.enable");
  await drawFrames(frames / 2);
  const before = await cpuSeconds(meter);
  const shown = await drawFrames(frames);
  const after = await cpuSeconds(meter);
  const [pageMs, pixelsMs] = after.map(
    (s, i) => +(((s - (before[i] ?? 0)) * 1000) / frames).toFixed(1),
  );

  for (const bot of bots) bot.leave();
  await page.context().close();
  await server.stop();
  return {
    map,
    walkers,
    shown,
    "main thread, ms": pageMs,
    "GPU process, ms": pixelsMs,
  };
}

console.table([
  await measure(64, 1, 24, 14),
  await measure(1024, 1, 24, 14),
  await measure(1024, crowd, 90, 90),
  await measure(1024, crowd, 44, 24),
  await measure("town", 1, 10, 10),
  await measure("town", crowd, 24, 24),
]);
await browser.close();
