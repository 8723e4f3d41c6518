import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Route } from "playwright-core";
import { type Box, encloses, overlaps } from "../../clients/web/data/geometry.ts";
import { phone } from "../support/browser.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, startGame } from "../support/visitor.ts";

const boxOf = async (element: Locator): Promise<Box> =>
  (await element.boundingBox()) ?? assert.fail("It isn't shown.");

test("on small screens", async (t) => {
  const game = await startGame(t, smallRooms);
  const bo = await game.bot("Bo with a rather long name", { at: [7, 4] });
  const viewport = { width: 667, height: 375 };
  const device = { ...phone, viewport, deviceScaleFactor: 1, reducedMotion: "reduce" } as const;
  const ada = await game.visit("Ada", "hall", [6, 4], device);
  const { page } = ada;

  await t.test("in landscape a person's card covers no speech, and can be closed", async () => {
    const [x, y] = await ada.pointOf([7, 4]);
    await ada.holdClock();
    await page.touchscreen.tap(x, y - 35);
    await bo.say("What a fine day it is for a walk");
    await ada.say("So it is, and for a talk as well");
    await eventually(() => page.locator(".bubble:visible").count(), 2);
    const card = page.locator(".person.card");
    for (const bubble of await page.locator(".bubble:visible").all()) {
      assert.ok(!overlaps(await boxOf(card), await boxOf(bubble)));
    }
    await ada.button("Close").tap();
    await card.waitFor({ state: "detached" });
  });

  await t.test("in landscape an invitation's Copy link is in sight", async () => {
    await ada.press("Invite");
    const dialog = await boxOf(page.getByRole("dialog"));
    assert.ok(encloses(dialog, await boxOf(ada.button("Copy link"))));
    assert.ok(encloses({ x: 0, y: 0, ...viewport }, dialog));
    await ada.press("Close");
  });

  await t.test("upright, a short sign is read whole and leaves most of the screen", async () => {
    await page.setViewportSize(phone.viewport);
    const text = "The bakery opens at seven. Please queue along the wall, and leave the door free.";
    await game.api("PUT", "rooms/hall/places/sign", { name: "Bakery", tiles: [[6, 3]], text });
    await ada.press("Bakery");
    const panel = await boxOf(page.getByRole("complementary"));
    assert.ok(encloses(panel, await boxOf(page.getByText(text))));
    assert.ok(panel.height < phone.viewport.height / 3, `${panel.height} px`);
    await ada.press("Close");
  });

  await t.test("upright, the directory's Close stays where it is when the rooms come", async () => {
    const held = new Promise<Route>((hold) => page.route(/rooms\?q=/, hold, { times: 1 }));
    await ada.press(/^Rooms/);
    const before = await boxOf(ada.button("Close"));
    await (await held).continue();
    await page.getByRole("button", { name: /^lounge/ }).waitFor();
    assert.deepEqual(await boxOf(ada.button("Close")), before);
    await ada.press("Close");
  });

  await t.test("at 320 px there is room to write a whisper", async () => {
    await page.setViewportSize({ width: 320, height: 568 });
    await ada.choose("Bo", "Whisper");
    await page.locator(".composer.whisper").waitFor();
    const { width } = await boxOf(page.getByRole("textbox", { name: "Message" }));
    assert.ok(width >= 140, `${width} px`);
  });
});
