import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "../support/browser.ts";
import { control } from "../support/drawn_world.ts";
import { adminToken } from "../support/plaza.ts";
import { assertFitsPhone, go, open, press, sees, server } from "./admin_page.ts";

test("an admin makes a service token, sees it once, and revokes it", async (t) => {
  const page = await open(t, adminToken, phone);
  await go(page, "Service tokens");
  await sees(page, "There are no service tokens.");
  await page.getByLabel("Name").fill("hunt");
  await page.getByLabel("Room ids").fill("room, nowhere");
  await press(page, "Make a token");
  await sees(page, "no room or template");
  await page.getByLabel("Room ids").fill("room");
  await press(page, "Make a token");
  const token = await page.getByLabel("only this once").inputValue();
  const backEnd = await control(server, { room: "room", token });
  await press(page, "Close");

  await sees(page, "for room, made");
  await page.getByLabel("only this once").waitFor({ state: "detached" });
  await assertFitsPhone(page);
  await press(page, "Revoke…");
  await press(page, "Revoke");
  await sees(page, "There are no service tokens.");
  assert.equal(await backEnd.closed, 4005);
});
