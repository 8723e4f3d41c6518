import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, type TestContext, test } from "node:test";
import { Ajv } from "ajv";
import type { Browser, BrowserContextOptions, Page, Route } from "playwright-core";
import { COLOURS } from "../../clients/web/lab/view/colours.ts";
import { desktop, launchBrowser, openPage, phone } from "../support/browser.ts";
import { folderWith, mapOf, type Server, startServer, top } from "../support/plaza.ts";
import { assertAskedForFewRooms, numberedRooms } from "./many_rooms.ts";

/** Open ground of 9×5 tiles, to be crossed along its middle row. */
const field =
  "#size=9x5&from=0,2&to=8,2&methods=astar&terrain=cheapest&interval=3.906&step=0&factors=1&tiles=A45";

let browser: Browser;
let server: Server;

before(async () => {
  const maps = folderWith({
    "yard.map": mapOf(["..rr.", "@@@@.", "....."]),
    "vault.map": mapOf(["..."]),
    "plain.map": mapOf(Array(3).fill(".".repeat(300))),
  });
  [browser, server] = await Promise.all([
    launchBrowser(),
    startServer({
      maps: [maps],
      args: ["--cost", "r=0.5"],
      set: {
        "limits.connections_per_address": 0,
        "rooms.vault.room.password": "sesame",
        "rooms.plain.room.name": "Great Plain",
      },
    }),
  ]);
});
after(async () => {
  await browser.close();
  await server.stop();
});

async function openLab(t: TestContext, url: string, device: BrowserContextOptions = desktop) {
  const { page, problems } = await openPage(
    browser,
    new URL(url, `${server.url}/lab`).href,
    device,
  );
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(problems, []);
  });
  await traced(page);
  return page;
}

const traced = (page: Page) => page.locator("main[aria-busy=false]").waitFor();
const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function choose(page: Page, menu: string, label: string) {
  await page.getByLabel(menu, { exact: true }).first().selectOption({ label });
  await traced(page);
}

/** One column of the table of results, where 1 is the cost. */
async function column(page: Page, index: number) {
  await traced(page);
  return page.locator(`tbody td:nth-of-type(${index})`).allInnerTexts();
}

/** Where a tile of the field is on the screen. */
async function centre(page: Page, x: number, y: number) {
  const box = await page.locator("canvas").first().boundingBox();
  assert.ok(box);
  return { x: box.x + ((x + 0.5) * box.width) / 9, y: box.y + ((y + 0.5) * box.height) / 5 };
}

type Point = { x: number; y: number };

async function dragMouse(page: Page, from: Point, to: Point) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
}

async function dragFinger(page: Page, from: Point, to: Point) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await devTools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Whether a panel's canvas has a pixel of that colour. */
function shows(page: Page, panel: number, colour: string) {
  return page
    .locator("canvas")
    .nth(panel)
    .evaluate((canvas: HTMLCanvasElement, hex) => {
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      const bytes = new DataView(image?.data.buffer ?? new ArrayBuffer(0));
      for (let at = 0; at < bytes.byteLength; at += 4) {
        if (bytes.getUint32(at) >>> 8 === Number.parseInt(hex.slice(1), 16)) return true;
      }
      return false;
    }, colour);
}

test("it opens by playing the three heuristics, of which Manhattan loses", async (t) => {
  const page = await openLab(t, "");
  await sees(page, /^Step (\d+) of \1$/);

  assert.deepEqual(await column(page, 1), ["27.90", "27.90", "28.14 +0.9%"]);
  assert.deepEqual(await page.locator(".panel .badge").allInnerTexts(), [
    "exact",
    "exact",
    "inexact",
  ]);
  assert.ok(await shows(page, 0, COLOURS.path));

  await choose(page, "Interval", "7.813 ms a step");
  const stepped = (await column(page, 2)).map((expanded) => Number(expanded) * 7.813);
  assert.equal((await column(page, 5))[0], `${((stepped[0] ?? 0) / 1000).toFixed(2)} s`);
});

test("stepping and scrubbing show the lists, and f, g and h of a tile", async (t) => {
  const page = await openLab(t, field);
  await sees(page, "Step 0 of 9");
  await press(page, "Step forward");
  await sees(page, "5 open");
  await sees(page, "Expanded 0,2: f 8.00 = g 0.00 + h 8.00");

  await page.getByLabel("Step", { exact: true }).fill("4");
  await page.keyboard.press("j");
  await sees(page, "3 closed");
  const { x, y } = await centre(page, 1, 1);
  await page.mouse.move(x, y);
  await sees(page, "1,1 is open: f 8.83 = g 1.41 + h 7.41");

  await choose(page, "Interval", "1000 ms a step");
  // The page's time passes only as it is wound, or playing could be over before Pause is pressed.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  const pressNow = (name: string) =>
    page.getByRole("button", { name, exact: true }).dispatchEvent("click");
  await pressNow("Play");
  await page.clock.runFor(2500);
  await pressNow("Pause");
  await page.clock.runFor(5000);
  await sees(page, "Step 5 of 9");
});

test("a mouse draws and drags, and a link brings the scene back", async (t) => {
  const page = await openLab(t, field);
  await dragMouse(page, await centre(page, 4, 0), await centre(page, 4, 4));
  assert.deepEqual(await column(page, 1), ["No path"]);
  await press(page, "Undo");
  await press(page, "Forest");
  await dragMouse(page, await centre(page, 4, 0), await centre(page, 4, 4));
  await press(page, "Road");
  await dragMouse(page, await centre(page, 1, 2), await centre(page, 2, 2));
  await dragMouse(page, await centre(page, 8, 2), await centre(page, 6, 2));
  assert.deepEqual(await column(page, 1), ["7.00"]);

  await page.getByLabel("Step", { exact: true }).fill("3");
  await press(page, "Copy link");
  // page.url() learns of the new address only some time after the click.
  const copy = await openLab(t, await page.evaluate(() => location.href));
  assert.deepEqual(await column(copy, 1), ["7.00"]);
  await sees(copy, /^Step 3 of/);
  await copy.getByLabel("Goal at 6,2").waitFor();
});

test("a finger draws and drags, on a page that fits the phone", async (t) => {
  const page = await openLab(t, field, phone);
  await page.getByRole("button", { name: "Forest" }).tap();
  await dragFinger(page, await centre(page, 4, 0), await centre(page, 4, 4));
  await sees(page, "Cost 10.00");
  await dragFinger(page, await centre(page, 0, 2), await centre(page, 2, 2));
  await sees(page, "Cost 8.00");

  await choose(page, "Compare", "Three heuristics");
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    phone.viewport.width,
  );
});

test("a stroke that starts on a wall draws, and captions allow for road", async (t) => {
  const page = await openLab(t, field);
  await dragMouse(page, await centre(page, 4, 0), await centre(page, 4, 2));
  await dragMouse(page, await centre(page, 4, 2), await centre(page, 4, 4));
  assert.deepEqual(await column(page, 1), ["No path"]);

  await sees(page, "would cost on open ground");
  await press(page, "Road");
  await dragMouse(page, await centre(page, 1, 0), await centre(page, 2, 0));
  await sees(page, "if every tile were this map's cheapest, ×0.5");
});

test("at 320 px the whole table is in sight", async (t) => {
  const page = await openLab(t, "", { ...phone, viewport: { width: 320, height: 568 } });
  const results = page.getByRole("region", { name: "Results" });
  assert.equal(await results.evaluate((card) => card.scrollWidth - card.clientWidth), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a keyboard draws and moves the start", async (t) => {
  const page = await openLab(t, field);
  await page.locator("canvas").focus();
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  assert.deepEqual(await column(page, 1), ["9.41"]);

  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  await page.getByLabel("Start at 2,2").waitFor();
  assert.deepEqual(await column(page, 1), ["6.00"]);
});

test("jump points and the hierarchy are drawn from traces that match the schema", async (t) => {
  const page = await openLab(t, "");
  await choose(page, "Compare", "One level against two");
  await choose(page, "Algorithm", "Jump points");
  const answered = page.waitForResponse("**/api/lab/trace");
  await choose(page, "Load a map", "Town, 100×100");
  await press(page, "To the end");

  assert.deepEqual(
    [await shows(page, 0, COLOURS.jumpPoint), await shows(page, 0, COLOURS.cluster)],
    [true, false],
  );
  assert.ok(await shows(page, 1, COLOURS.cluster));

  const response = await answered;
  const schema = JSON.parse(readFileSync(join(top, "protocol/schema/lab.schema.json"), "utf8"));
  const ajv = new Ajv({ schemas: [schema] });
  const bodies = {
    TraceRequest: response.request().postDataJSON(),
    TraceAnswer: await response.json(),
  };
  for (const [name, body] of Object.entries(bodies)) {
    assert.ok(ajv.validate(`lab.schema.json#/definitions/${name}`, body), ajv.errorsText());
  }
});

test("a room loads with its factors, and a large one in part", async (t) => {
  const page = await openLab(t, field);
  await choose(page, "Load a map", "yard");
  await page.getByLabel("Goal at 0,2").waitFor();
  assert.deepEqual(await column(page, 1), ["9.00"]);

  assert.equal(await page.getByRole("option", { name: "vault" }).count(), 0);
  await choose(page, "Load a map", "Great Plain");
  await sees(page, "This room has 300×3 tiles");
  assert.equal(await page.getByLabel("column").inputValue(), "22");
});

test("a room that is slow to come doesn't replace a map that was chosen after it", async (t) => {
  const page = await openLab(t, field);
  const held = new Promise<Route>((hold) => page.route("**/plain/grid?*", hold));
  await page.getByLabel("Load a map").selectOption({ label: "Great Plain" });
  await page.locator("main[aria-busy=true]").waitFor();
  await choose(page, "Load a map", "yard");
  await Promise.all([
    page.waitForEvent("requestfinished", (request) => request.url().includes("/plain/")),
    (await held).continue(),
  ]);

  await choose(page, "Algorithm", "Jump points");
  assert.deepEqual(await column(page, 1), ["9.00"]);
});

test("among many rooms, one is found by a search", async (t) => {
  const site = await startServer({ maps: [numberedRooms(100)] });
  const page = await openLab(t, `${site.url}/lab${field}`);
  t.after(() => site.stop());
  await page.getByLabel("Find a room").fill("0099");
  await choose(page, "1 found", "room-0099");
  await page.getByLabel("Goal at 8,2").waitFor({ state: "detached" });
  await assertAskedForFewRooms(page);
});

test("the toolbar stays as it is when many rooms are listed", async (t) => {
  const site = await startServer({ maps: [numberedRooms(9)] });
  for (const device of [desktop, { viewport: { width: 1280, height: 800 } }, phone]) {
    let holdList = (_: Route) => {};
    const list = new Promise<Route>((resolve) => {
      holdList = resolve;
    });
    const { page } = await openPage(browser, `${site.url}/lab${field}`, device, (blank) =>
      blank.route(/api\/rooms\?/, holdList),
    );
    t.after(() => page.context().close());
    const boxes = () =>
      page
        .locator(".toolbar :is(select, button), canvas")
        .evaluateAll((all) => all.map((each) => JSON.stringify(each.getBoundingClientRect())));
    await traced(page);
    const before = await boxes();
    await (await list).continue();
    await page.getByRole("option", { name: "room-0009" }).waitFor({ state: "attached" });
    assert.deepEqual(await boxes(), before);
  }
  t.after(() => site.stop());
});

test("the menu has rooms by their names", async (t) => {
  const page = await openLab(t, field);
  const rooms = page.locator("optgroup[label^=Rooms] option");
  await rooms.first().waitFor({ state: "attached" });
  assert.deepEqual(await rooms.allTextContents(), ["Great Plain", "yard"]);
});

test("each method says what it did on mixed ground", async (t) => {
  const page = await openLab(t, field.replace("astar", "auto,jps,hierarchy"));
  await sees(page, "it jumps, guided by landmarks");
  await choose(page, "Load a map", "yard");

  for (const lesson of ["from both ends", "plain A*", "searches without them"]) {
    await sees(page, lesson);
  }
  assert.deepEqual(await column(page, 1), ["9.00", "9.00", "9.00"]);
});

test("a damaged link is explained, as text", async (t) => {
  const page = await openLab(t, field.replace("astar", "<b>x</b>"));
  await sees(page, `This link can't be read: "<b>x</b>" is none of`);
  assert.equal((await column(page, 1)).length, 3);
});

test("it works under a sub-path, and asks again when it was too quick", async (t) => {
  const { page, problems } = await openPage(
    browser,
    `${server.url}/a/b/lab${field}`,
    desktop,
    async (blank) => {
      await blank.route("**", async (route) => {
        const url = route.request().url();
        if (!url.includes("/a/b/")) return route.abort();
        await route.fulfill({ response: await route.fetch({ url: url.replace("/a/b/", "/") }) });
      });
      await blank.route("**/trace", (route) => route.fulfill({ status: 429 }), { times: 1 });
    },
  );
  t.after(() => page.context().close());

  assert.deepEqual(await column(page, 1), ["8.00"]);
  const loaded = page.waitForResponse("**/grid?*");
  await choose(page, "Load a map", "yard");
  assert.equal((await loaded).status(), 200);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  assert.deepEqual(problems, []);
});
