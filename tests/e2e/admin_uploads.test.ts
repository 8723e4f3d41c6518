import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { phone } from "../support/browser.ts";
import { adminToken, folderWith, mapOf, top } from "../support/plaza.ts";
import { call, type Json, uploadRoom } from "../support/socket.ts";
import {
  assertFitsPhone,
  go,
  markup,
  open,
  press,
  refusalOf,
  sees,
  server,
  visitor,
} from "./admin_page.ts";

test("loose files make a room with its art, though the map names a folder", async (t) => {
  const page = await open(t, adminToken);
  t.after(() => call(server, "DELETE", "/api/rooms/loose"));
  const fixtures = join(top, "tests/maps/files");
  const map = readFileSync(join(fixtures, "orthogonal.tmx"), "utf8");
  const folder = folderWith({ "loose.tmx": map.replace(/(source|template)="/g, "$&../art/") });
  const others = ["sheet.tsx", "sheet.png", "large.tsj", "statue.tx"];

  await go(page, "New room");
  await go(page, "From a map");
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
  await go(page, "From a map");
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
  await go(page, "From a map");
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

test("a room goes by its name in its groups and tokens, and when its map is replaced", async (t) => {
  await uploadRoom(server, "shed", { settings: { "room.name": "Tool shed" } });
  await call(server, "POST", "/api/rooms/shed/split", { template: "floor", groups: 2 });
  await call(server, "POST", "/api/services", { name: "quiz", rooms: ["shed"] });
  t.after(async () => {
    await call(server, "POST", "/api/rooms/shed/recall");
    await call(server, "DELETE", "/api/rooms/shed");
  });
  const page = await open(t, adminToken);
  await page.getByText("Unlisted and temporary rooms").click();
  await sees(page, "group of Tool shed");
  await go(page, "Service tokens");
  await sees(page, "for Tool shed, made");

  await go(page, "New room");
  await go(page, "From a map");
  await chooseMap(page, "shed.map", ["..."]);
  await press(page, "Replace the room's map…");
  await sees(page, "Replace the map of Tool shed?");
  await press(page, "Replace the map");
  await sees(page, "The room Tool shed is ready");
});

test("an upload closes its room at once, and replacing asks about what was built", async (t) => {
  const page = await open(t, adminToken, phone);
  t.after(() => call(server, "DELETE", "/api/rooms/safe"));
  const changes: string[] = [];
  await go(page, "New room");
  await go(page, "From a map");
  page.on("request", (request) => request.method() === "GET" || changes.push(request.method()));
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
