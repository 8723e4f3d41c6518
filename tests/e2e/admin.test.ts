import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, type TestContext, test } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { desktop, launchBrowser, openPage, phone } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import {
  adminToken,
  folderWith,
  mapOf,
  runPlaza,
  type Server,
  startServer,
  top,
} from "../support/plaza.ts";
import { call, type Json, openGround, Socket, serveRows } from "../support/socket.ts";
import { assertAskedForFewRooms, numberedRooms } from "./many_rooms.ts";

const jwtSecret = "a-secret-that-is-long-enough-for-hs256";
const markup = "<img src=x>";

let browser: Browser;
let server: Server;

before(async () => {
  const set = { "auth.jwt_secret": jwtSecret, "walk.speed": 20, "limits.upload_bytes": 100_000 };
  [browser, server] = await Promise.all([launchBrowser(), serveRows(openGround(10, 5), { set })]);
});
after(async () => {
  await browser.close();
  await server.stop();
});

async function jwt(name: string, role: string) {
  const flags = ["--name", name, "--role", role, "--set", `auth.jwt_secret=${jwtSecret}`];
  return (await runPlaza(["token", ...flags])).stdout.trim();
}

declare const confirmations: string[];

/** A confirmation shows for a few seconds, which a test on a busy machine could miss. */
const recordConfirmations = `{
  globalThis.confirmations = [];
  const note = () => confirmations.push(document.querySelector(".confirmation")?.textContent ?? "");
  new MutationObserver(note).observe(document, { childList: true, characterData: true, subtree: true });
}`;
const confirms = (page: Page, text: string) =>
  page.waitForFunction((text) => confirmations.some((shown) => shown.includes(text)), text);

/** Under a sub-path, as behind a proxy, so that a URL from the root would fail. */
async function open(t: TestContext, token?: string, device: BrowserContextOptions = desktop) {
  const url = `${server.url}/town/admin${token ? `#token=${token}` : ""}`;
  const requested: string[] = [];
  const { page, problems } = await openPage(browser, url, device, async (blank) => {
    await blank.addInitScript(recordConfirmations);
    await blank.route(`${server.url}/**`, (route) => {
      const url = route.request().url();
      requested.push(url);
      return route.continue({ url: url.replace("/town/", "/") });
    });
  });
  t.after(async () => {
    await page.context().close();
    const wrong = (url: string) => !url.includes("/town/") || /admin-token|eyJ|\/x$/.test(url);
    assert.deepEqual([...problems, ...requested.filter(wrong)], []);
  });
  return page;
}

async function visitor(t: TestContext, fields: Json) {
  const socket = await Socket.join(server, fields);
  t.after(() => socket.leave());
  return socket;
}

async function refusalOf(fields: Json) {
  const socket = await Socket.open(server);
  socket.send({ type: "join", name: "Ada", ...fields });
  return socket.next("error");
}

const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).last().click();
const go = (page: Page, name: string) => page.getByRole("link", { name }).first().click();

async function assertFitsPhone(page: Page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, phone.viewport.width);
}

/** Waits until the middle of a tile of the 10×5 room has that colour. */
function tileTurns(page: Page, tile: number[], colour: string) {
  return page.waitForFunction(
    ([[x = 0, y = 0], wanted]) => {
      const canvas = document.querySelector("canvas");
      if (!canvas?.width) return false;
      const side = canvas.width / 10;
      const pixel = canvas.getContext("2d")?.getImageData((x + 0.5) * side, (y + 0.5) * side, 1, 1);
      return pixel && new DataView(pixel.data.buffer).getUint32(0) >>> 8 === Number(wanted);
    },
    [tile, colour.replace("#", "0x")] as const,
    { polling: 100 },
  );
}

test("an admin signs in, watches a room, announces and reads the charts", async (t) => {
  const ada = await visitor(t, { name: markup, at: [0, 0] });
  const page = await open(t);
  for (const [token, answer] of [
    ["wrong", "That isn't this server's admin token."],
    [await jwt("Vi", "visitor"), "that token is a visitor's"],
    [` ${adminToken} `, "1 person in 1 room"],
  ] as const) {
    await page.getByLabel("Token").fill(token);
    await press(page, "Sign in");
    await sees(page, answer);
  }

  await page.locator("main a").click();
  await sees(page, markup);
  await ada.ask({ type: "move", to: [8, 0] });
  await tileTurns(page, [8, 0], "#4f5bd5");
  assert.deepEqual(await ada.all("enter"), []);
  const side = ((await page.locator("canvas").boundingBox())?.width ?? 0) / 10;
  await page.locator("canvas").click({ position: { x: 8.5 * side, y: 0.5 * side } });
  await page.getByRole("dialog", { name: markup }).waitFor();
  await page.keyboard.press("Escape");

  await go(page, "Heat map");
  await page.reload();
  await sees(page, "8 steps since");
  await tileTurns(page, [4, 0], "#fde68a");
  await tileTurns(page, [4, 1], "#f6f4ec");

  await go(page, "Announce");
  await page.getByLabel("Message").fill("Closing soon 🌙");
  await press(page, "Send");
  assert.equal((await ada.next("announcement")).text, "Closing soon 🌙");

  await go(page, "Charts");
  await page.locator("figure", { hasText: /^Players1peak 1/ }).waitFor();
  await page.locator("li", { hasText: /^bad_token 1$/ }).waitFor();

  await press(page, "Sign out");
  await page.reload();
  await page.getByLabel("Token").waitFor();
});

test("a moderator on a phone handles a report, and sees only their own sections", async (t) => {
  const [ada, bo] = [await visitor(t, {}), await visitor(t, { name: "Bo" })];
  await bo.ask({ type: "say", text: markup + "w".repeat(200) });
  await ada.ask({ type: "report", player: bo.you, reason: `${markup} spam` });
  const page = await open(t, await jwt("Mo", "moderator"), phone);

  await go(page, "Reports 1");
  assert.equal(page.url(), `${server.url}/town/admin#reports`);
  assert.equal(await page.getByRole("link", { name: /Announce|New room|Audit/ }).count(), 0);
  await sees(page, `${markup} spam`);
  await sees(page, `${markup}www`);
  await assertFitsPhone(page);

  await press(page, "Bo");
  await page.getByLabel("Reason").fill("Calm down");
  assert.equal(await page.getByText(/Erase|Give role/).count(), 0);
  await press(page, "Mute Bo");
  const { reason, until } = await bo.next("sanction");
  assert.deepEqual([reason, Math.round((until - Date.now()) / 600_000)], ["Calm down", 1]);
  await confirms(page, "Bo is muted.");

  await press(page, "Bo");
  await press(page, "Lift the mute");
  assert.equal((await bo.next("sanction")).action, "unmute");
  await page.getByRole("radio", { name: "Ban" }).tap();
  await page.getByLabel("How long").selectOption("For good");
  await press(page, "Ban Bo");
  assert.equal(await bo.closed, 4003);
  assert.match((await refusalOf({ token: bo.welcome.token })).message, /for good/);

  await press(page, "Resolve");
  await page.getByText("resolved", { exact: true }).waitFor();
  await go(page, "Mutes and bans");
  await press(page, "Lift the ban");
  await sees(page, "Nobody is muted or banned.");
  await visitor(t, { token: bo.welcome.token });
});

test("an admin finds people, gives a role, kicks and erases, all in the audit log", async (t) => {
  for (let count = 0; count < 50; count++) {
    await call(server, "POST", "/api/announcements", { text: `Word ${count}.` });
  }
  const cy = await visitor(t, { name: "Cy 100% & co" });
  const page = await open(t, adminToken);
  await go(page, "People");
  await page.getByLabel("Name or id").fill("0% & C");
  await page.locator("li:only-child").waitFor();

  await press(page, "Cy 100% & co");
  await page.getByLabel("Role").selectOption("moderator");
  await press(page, "Give role");
  assert.equal((await cy.next("changed")).role, "moderator");
  await confirms(page, "was given the role moderator");

  const own = await open(t);
  await own.evaluate(
    (token) => localStorage.setItem("plaza:/town/:guest", token),
    cy.welcome.token,
  );
  await own.reload();
  await press(own, "Continue as Cy 100% & co");
  await sees(own, "in 1 room");

  await press(page, "Cy 100% & co");
  await page.getByRole("radio", { name: "Kick" }).check();
  await press(page, "Kick Cy 100% & co");
  assert.equal(await cy.closed, 4003);
  await confirms(page, "is kicked out");
  await press(page, "Cy 100% & co");
  await press(page, "Erase their data…");
  await press(page, "Erase their data");
  await sees(page, "Nobody was found.");

  await go(page, "Audit log");
  await sees(page, /Admin erased guest:/);
  await sees(page, /Admin kicked out guest:/);
  await press(page, "Older");
  await sees(page, "Word 0.");
});

test("loose files make a room with its art, though the map names a folder", async (t) => {
  const page = await open(t, adminToken);
  t.after(() => call(server, "DELETE", "/api/rooms/loose"));
  const fixtures = join(top, "tests/maps/files");
  const map = readFileSync(join(fixtures, "orthogonal.tmx"), "utf8");
  const folder = folderWith({ "loose.tmx": map.replace(/(source|template)="/g, "$&../art/") });
  const others = ["sheet.tsx", "sheet.png", "large.tsj", "statue.tx"];

  await go(page, "New room");
  await page
    .getByLabel("Choose files")
    .setInputFiles([join(folder, "loose.tmx"), ...others.map((name) => join(fixtures, name))]);
  await press(page, "Create the room");
  assert.match(
    (await page.getByRole("link", { name: "Visit" }).getAttribute("href")) ?? "",
    /\/town\/\?room=loose$/,
  );
  await go(page, "loose");
  await page.getByLabel("Floor plan").check();
  await go(page, "Heat map");
  await page.locator("figure", { hasText: "0 steps" }).getByLabel("Floor plan").waitFor();
  const { images } = (await call(server, "GET", "/api/rooms/loose/map")).body;
  assert.deepEqual(new Set(images.map(({ missing }: Json) => !!missing)), new Set([false]));
});

test("a map is uploaded, locked and removed", async (t) => {
  const fixture = (name: string) => readFileSync(join(top, "tests/maps/files", name));
  const files = ["sheet.tsx", "large.tsj", "statue.tx"].map((name) => [name, fixture(name)]);
  const folder = folderWith({
    ...Object.fromEntries(files),
    "Back Yard.tmx": fixture("orthogonal.tmx"),
    "sketch.psd": new Uint8Array(200_000),
  });
  const page = await open(t, adminToken, phone);
  await go(page, "New room");
  const choose = (...paths: string[]) => page.getByLabel("Choose files").setInputFiles(paths);
  const refused = (text: RegExp) => page.getByRole("alert").filter({ hasText: text }).waitFor();

  await choose(join(folder, "Back Yard.tmx"));
  await press(page, "Create the room");
  await refused(/Back Yard\.tmx.*large\.tsj/);
  await choose(join(folderWith({ "huge.png": new Uint8Array(200_000) }), "huge.png"));
  await sees(page, "2 files");
  await press(page, "Create the room");
  await refused(/too large.*at most 100000 bytes/);

  await press(page, "Clear");
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await sees(page, "4 files");
  await press(page, "Create the room");
  await page.locator(".warnings").getByText("sheet.png").first().waitFor();
  await assertFitsPhone(page);

  await go(page, "back-yard");
  await page.getByRole("img", { name: "Live view" }).waitFor();
  await go(page, "Settings");
  await page.getByLabel("Access").selectOption("password");
  await page.getByLabel("Password").fill("sesame");
  await page.getByLabel("Name", { exact: true }).fill(markup);
  await page.getByLabel("Walking speed").fill("fast");
  await press(page, "Save");
  await refused(/walk\.speed/);
  await page.getByLabel("Walking speed").fill("7");
  await press(page, "Save");
  await page.getByRole("heading", { name: markup }).waitFor();
  assert.equal((await refusalOf({ room: "back-yard" })).code, "password");
  const ada = await visitor(t, { room: "back-yard", password: "sesame" });
  assert.equal(ada.welcome.room.speed, 7);

  await page.locator(".field", { hasText: "Walking speed" }).getByText("Reset").click();
  await press(page, "Save");
  assert.equal((await ada.next("welcome")).room.speed, 20);

  await press(page, "Remove the room…");
  await press(page, "Remove the room");
  await sees(page, "in 1 room");
  assert.equal((await ada.next("welcome")).room.id, "room");
});

async function chooseMap(page: Page, name: string, rows: string[]) {
  const file = join(folderWith({ [name]: mapOf(rows) }), name);
  await page.getByLabel("Choose files").setInputFiles(file);
  await page.locator("option:checked", { hasText: name }).waitFor({ state: "attached" });
}

const rowsOf = async (room: string) =>
  (await call(server, "GET", `/api/rooms/${room}/grid`)).body.rows;

test("the upload form sends the map that was chosen last, under the id that was typed", async (t) => {
  const page = await open(t, adminToken);
  t.after(async () => {
    for (const room of ["mine", "third"]) await call(server, "DELETE", `/api/rooms/${room}`);
  });
  await go(page, "New room");
  await chooseMap(page, "first.map", ["."]);
  await page.getByLabel("Room id").fill("mine");
  await chooseMap(page, "second.map", [".."]);
  await press(page, "Create the room");
  await sees(page, "mine is ready");
  await chooseMap(page, "third.map", ["..."]);
  await press(page, "Create the room");
  await sees(page, "third is ready");
  assert.deepEqual([await rowsOf("mine"), await rowsOf("third")], [[".."], ["..."]]);
});

test("an upload closes its room at once, and replacing asks about what was built", async (t) => {
  const page = await open(t, adminToken, phone);
  t.after(() => call(server, "DELETE", "/api/rooms/safe"));
  const changes: string[] = [];
  page.on("request", (request) => request.method() === "GET" || changes.push(request.method()));
  await go(page, "New room");
  await chooseMap(page, "safe.map", ["..."]);
  await page.getByLabel("Who may enter").selectOption("password");
  await page.getByLabel("Password", { exact: true }).fill("sesame");
  await press(page, "Create the room");
  await sees(page, "safe is ready");
  assert.deepEqual([changes, (await refusalOf({ room: "safe" })).code], [["PUT"], "password"]);

  await call(server, "PATCH", "/api/rooms/safe/tiles", { tiles: [{ at: [0, 0], blocked: true }] });
  for (const [keep, row] of [
    [true, "@..."],
    [false, "...."],
  ] as const) {
    await chooseMap(page, "safe.map", ["...."]);
    await press(page, "Replace the room's map…");
    await page.getByLabel("Keep what was built there").setChecked(keep);
    await assertFitsPhone(page);
    await press(page, "Replace the map");
    await sees(page, "safe is ready");
    assert.deepEqual(await rowsOf("safe"), [row]);
  }
  assert.equal((await refusalOf({ room: "safe" })).code, "password");
});

test("a moderator is warned of a ban that isn't stored yet", async (t) => {
  await visitor(t, { name: "Di" });
  const page = await open(t, adminToken);
  await page.route("**/people/*/sanctions", (route) =>
    route.fulfill({ status: 202, json: { stored: false, message: "The disk is full." } }),
  );
  await go(page, "People");
  await press(page, "Di");
  await page.getByRole("radio", { name: "Ban" }).check();
  await press(page, "Ban Di");
  await sees(page, "Di is banned. This is in force, but not saved yet.");
  await press(page, "Dismiss");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("the badge counts old open reports too, and an erased reporter isn't named", async (t) => {
  const page = await open(t, adminToken);
  const reports = Array.from({ length: 600 }, (_, index) => ({
    ...{ id: 600 - index, at: 0, room: "room", person: "guest:1", name: "Pest", reason: "Rude" },
    ...{ reporter: "", reporter_name: "", lines: [], resolved: index % 100 !== 99 },
  }));
  await page.route("**/api/reports?*", (route) => {
    const query = new URL(route.request().url()).searchParams;
    const older = reports.filter(({ id }) => id < Number(query.get("before") ?? Infinity));
    return route.fulfill({ json: older.slice(0, Number(query.get("limit"))) });
  });
  await go(page, "Reports 6");
  await sees(page, "was reported by someone since erased");
});

test("the live view shows edits over a map's art", async (t) => {
  const town = await startServer();
  const { page, problems } = await openPage(browser, `${town.url}/admin#token=${adminToken}`);
  t.after(async () => {
    await page.context().close();
    await town.stop();
    assert.deepEqual(problems, []);
  });
  const wallPixels = async () => {
    await page.getByLabel("Floor plan").waitFor();
    return page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(image?.data.buffer ?? []).filter((abgr) => abgr === 0xff634a41).length;
    });
  };
  await go(page, "square");
  await eventually(async () => assert.ok((await wallPixels()) < 10));
  await call(town, "PATCH", "/api/rooms/square/tiles", {
    tiles: [{ at: [12, 12], blocked: true }],
  });
  await page.reload();
  await eventually(async () => {
    const pixels = await wallPixels();
    assert.ok(pixels > 20 && pixels < 400, `${pixels} pixels`);
  });
});

test("among 5,000 rooms, an admin turns pages, searches, and announces to one", async (t) => {
  const site = await startServer({ maps: [numberedRooms(5000)] });
  const ada = await Socket.join(site, { room: "room-4321" });
  const { page, problems } = await openPage(
    browser,
    `${site.url}/admin#token=${adminToken}`,
    phone,
  );
  t.after(async () => {
    await page.context().close();
    await site.stop();
    assert.deepEqual(problems, []);
  });
  const cards = page.locator(".tiles h2");
  const startsWith = (room: string) => cards.first().getByText(room).waitFor();

  await sees(page, "5,000 rooms");
  assert.equal(await cards.count(), 48);
  await assertFitsPhone(page);
  await press(page, "Next");
  await startsWith("room-0049");
  await press(page, "Previous");
  await startsWith("room-0001");
  await page.getByLabel("Find a room").fill("M-4321");
  await go(page, "room-4321");
  await sees(page, "Ada");

  await go(page, "Announce");
  await page.getByLabel("Find a room").fill("4321");
  await page.getByLabel("Audience").selectOption("room-4321");
  await page.getByLabel("Find a room").fill("4999");
  await page.getByRole("option", { name: "room-4999" }).waitFor({ state: "attached" });
  await page.getByLabel("Message").fill("Only here");
  const [sent] = await Promise.all([page.waitForRequest(/announcements/), press(page, "Send")]);
  assert.equal(sent.postDataJSON().room, "room-4321");
  assert.equal((await ada.next("announcement")).text, "Only here");
  await assertAskedForFewRooms(page);
});
