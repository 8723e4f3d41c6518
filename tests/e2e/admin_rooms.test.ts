import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { openPage, phone } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import { adminToken, startServer } from "../support/plaza.ts";
import { call, Socket } from "../support/socket.ts";
import {
  assertFitsPhone,
  browser,
  go,
  jwt,
  markup,
  open,
  press,
  sees,
  visitor,
} from "./admin_page.ts";
import { assertAskedForFewRooms, numberedRooms } from "./many_rooms.ts";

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
  await page.getByLabel("Token").waitFor();
  await page.reload();
  await page.getByLabel("Token").waitFor();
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
  await eventually(async () => assert.ok((await wallPixels()) < 10, "Walls are still drawn."));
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
