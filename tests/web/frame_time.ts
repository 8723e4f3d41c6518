// Measures the game's frames without a GPU: on a 2D canvas, beside WebGL in software.
// usage: node --import tsx tests/web/frame_time.ts
import { join } from "node:path";
import { Client, type Tile } from "@plaza/sdk";
import type { CDPSession } from "playwright-core";
import { WebSocket } from "ws";
import { launchBrowser, openPage, pretendGpu } from "../support/browser.ts";
import { folderWith, mapOf, startServer, top } from "../support/plaza.ts";
import { Visitor } from "../support/visitor.ts";

const frames = 60;
const crowd = 500;

const browser = await launchBrowser();
const devtools = await browser.newBrowserCDPSession();

/** CPU seconds so far of the page's main thread, and of all the browser's processes. */
async function cpuSeconds(page: CDPSession): Promise<number[]> {
  const { metrics } = await page.send("Performance.getMetrics");
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  return [
    metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN,
    processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
  ];
}

/** Everyone crosses a field of `columns` × `rows` tiles in the middle of the map, very slowly. */
async function measure(
  webgl: boolean,
  map: "town" | number,
  walkers: number,
  columns: number,
  rows: number,
) {
  const [room, size] = map === "town" ? ["square", 36] : ["field", map];
  const server = await startServer({
    maps:
      map === "town"
        ? []
        : [folderWith({ "field.map": mapOf(Array(size).fill(".".repeat(size))) })],
    set: {
      "paths.web": join(top, "clients/web/dist"),
      "paths.town": join(top, "town"),
      "walk.speed": 0.1,
      "limits.connections_per_address": 0,
    },
  });
  const tileAt = (x: number, y: number): Tile => [
    (size - columns) / 2 + (x % columns),
    (size - rows) / 2 + (y % rows),
  ];
  const address = `${server.url}/?room=${room}&at=${size / 2},${size / 2}`;
  const { page } = await openPage(
    browser,
    address,
    { viewport: { width: 1280, height: 720 } },
    (page) => pretendGpu(page, webgl),
  );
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

  // The view moves in every frame, about as far as it does after a walker at 60 frames a second.
  const drawFrames = (count: number) =>
    visitor.ask(async ({ stage, camera }, count) => {
      for (let i = 0; i < count; i++) {
        camera.pan(-3, -1);
        stage.invalidate();
        await new Promise(requestAnimationFrame);
      }
      return stage.room?.people.visible.length;
    }, count);
  const meter = await page.context().newCDPSession(page);
  await meter.send("Performance.enable");
  await drawFrames(frames / 2);
  const before = await cpuSeconds(meter);
  const shown = await drawFrames(frames);
  const after = await cpuSeconds(meter);
  const [pageMs, allMs] = after.map(
    (s, i) => +(((s - (before[i] ?? 0)) * 1000) / frames).toFixed(1),
  );

  for (const bot of bots) bot.leave();
  await page.context().close();
  await server.stop();
  return { shown, pageMs, allMs };
}

const scenes: [map: "town" | number, walkers: number, columns: number, rows: number][] = [
  [64, 1, 24, 14],
  [1024, 1, 24, 14],
  [1024, crowd, 90, 90],
  [1024, crowd, 44, 24],
  ["town", 1, 10, 10],
  ["town", crowd, 24, 24],
];
const rows = [];
for (const scene of scenes) {
  const [canvas, webgl] = [await measure(false, ...scene), await measure(true, ...scene)];
  rows.push({
    map: scene[0],
    walkers: scene[1],
    shown: canvas.shown,
    "2D, main thread": canvas.pageMs,
    "2D, all": canvas.allMs,
    "WebGL, main thread": webgl.pageMs,
    "WebGL, all": webgl.allMs,
  });
}
console.table(rows);
await browser.close();
