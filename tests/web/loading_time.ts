// Measures a first visit to the town, on a phone with a slow network and an empty cache.
// usage: node --import tsx tests/web/loading_time.ts [CHECKOUT]
// CHECKOUT is another one, already built, whose client and town to measure as a baseline.
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "playwright-core";
import { launchBrowser, openPage, phone } from "../support/browser.ts";
import { startServer, top } from "../support/plaza.ts";
import { bytesOf, startMeteredProxy, type Transfer } from "./metered_proxy.ts";

const bytesPerSecond = 9e6 / 8;
const latencyMs = 100;
const name = "Adelaide";
const typingMs = 3000;
/** What is fetched this soon after the room is drawn counts too. */
const afterwardsMs = 700;
const runs = 3;

/** Notes the moments by the page's own clock. What is to be seen counts once its frame is over. */
const stopwatch = `{
  globalThis.moments = { longestTask: 0 };
  const note = (moment, hasCome) => requestAnimationFrame(() => {
    if (hasCome()) setTimeout(() => { moments[moment] = performance.now(); });
    else note(moment, hasCome);
  });
  note("entrance", () => document.querySelector("[name=name]"));
  note("room", () => globalThis.plaza?.stage.framesDrawn);
  addEventListener("keydown", ({ key, timeStamp }) => {
    if (key === "Enter") moments.enter = timeStamp;
  }, true);
  new PerformanceObserver((tasks) => {
    for (const { startTime, duration } of tasks.getEntries()) {
      if (startTime > moments.entrance && !(startTime + duration > moments.enter)) {
        moments.longestTask = Math.max(moments.longestTask, duration);
      }
    }
  }).observe({ type: "longtask" });
}`;

type Moments = Record<"entrance" | "enter" | "room" | "longestTask", number>;
declare const moments: Moments;

const kinds: [kind: string, paths: RegExp][] = [
  ["scripts", /\.js$/],
  ["the map's images", /\/images\/\d+$/],
  ["avatars", /\/avatar-/],
  ["furniture", /\/furniture-/],
  ["the map", /\/map$/],
  ["all else", /^/],
];

async function throttle(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: latencyMs,
    downloadThroughput: bytesPerSecond,
    uploadThroughput: bytesPerSecond,
  });
}

const checkout = resolve(process.argv[2] ?? top);
const server = await startServer({
  set: { "paths.web": join(checkout, "clients/web/dist"), "paths.town": join(checkout, "town") },
});
const browser = await launchBrowser();

async function visit(typingMs: number): Promise<Moments & { transfers: Transfer[] }> {
  const proxy = await startMeteredProxy(server.port);
  const { page } = await openPage(browser, "about:blank", phone, throttle);
  await page.addInitScript(stopwatch);
  await page.goto(proxy.url, { waitUntil: "commit" });
  await page.waitForFunction(() => moments.entrance);
  await page.evaluate(`document.querySelector("[name=name]").focus()`);
  // On a schedule, so that a page that is slow to take a key gains no time by it.
  const keys = [...name, "Enter"].map(async (key, index) => {
    await pause((index * typingMs) / name.length);
    await page.keyboard.press(key);
  });
  await Promise.all(keys);
  await page.waitForFunction(() => moments.room);
  await pause(afterwardsMs);
  const noted = await page.evaluate(() => moments);
  await page.context().close();
  proxy.close();
  return { ...noted, transfers: proxy.transfers };
}

function kilobytesByKind(transfers: Transfer[]) {
  const kindOf = ({ path }: Transfer) => kinds.find(([, paths]) => paths.test(path))?.[0];
  const row = (some: Transfer[]) => ({
    requests: some.length,
    kB: Math.round(bytesOf(some) / 1000),
  });
  const rows = kinds.map(([kind]) => [kind, row(transfers.filter((t) => kindOf(t) === kind))]);
  return { ...Object.fromEntries(rows), "in all": row(transfers) };
}

/** The median, and the range. */
function summary(values: number[]): string {
  const sorted = values.map(Math.round).sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

const times: Record<string, object> = {};
for (const ms of [typingMs, 0]) {
  const visits = [];
  for (let run = 0; run < runs; run++) visits.push(await visit(ms));
  if (ms > 0) console.table(kilobytesByKind(visits[0].transfers));
  times[ms > 0 ? `types for ${ms} ms` : "enters at once"] = {
    "to the entrance, ms": summary(visits.map(({ entrance }) => entrance)),
    "Enter to the room, ms": summary(visits.map(({ enter, room }) => room - enter)),
    "longest task while typing, ms": summary(visits.map(({ longestTask }) => longestTask)),
  };
}
console.table(times);
await browser.close();
await server.stop();
