import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { phone } from "../support/browser.ts";
import { adminToken, folderWith, mapOf } from "../support/plaza.ts";
import { call, type Json } from "../support/socket.ts";
import {
  assertFitsPhone,
  confirms,
  go,
  jwt,
  open,
  press,
  refusalOf,
  sees,
  server,
  visitor,
} from "./admin_page.ts";

const roomIds = async () =>
  (await call(server, "GET", "/api/rooms")).body.map(({ id }: Json) => id);

test("a room is made from a template, and opened to those with a tag", async (t) => {
  const token = await jwt("Émile", "visitor");
  await (await visitor(t, { token })).leave();
  const page = await open(t, adminToken, phone);
  await go(page, "New room");
  await page.getByRole("radio", { name: "Classroom" }).check();
  await page.getByLabel("Name", { exact: true }).fill("Staff room");
  await page.getByLabel("Room id").fill("staff");
  await page.getByLabel("Show it in the list").uncheck();
  await press(page, "Create the room");
  await confirms(page, "Staff room is ready.");
  await assertFitsPhone(page);

  await go(page, "Rooms");
  await sees(page, "in 2 rooms");
  await page.getByText("Unlisted and temporary rooms").click();
  await page.locator("details a", { hasText: "unlisted" }).click();
  await go(page, "Settings");
  await page.getByLabel("Only for the tag or role").fill("staff");
  await press(page, "Save");
  await confirms(page, "The settings are saved.");
  assert.equal((await refusalOf({ room: "staff", token })).code, "forbidden");

  await go(page, "People");
  await page.getByLabel("Name or id").fill("émile");
  await press(page, "Émile");
  await page.getByLabel("Tags").fill("speaker, staff,");
  await press(page, "Save tags");
  await page.locator(".badge", { hasText: "speaker" }).waitFor();
  assert.equal((await visitor(t, { room: "staff", token })).welcome.room.name, "Staff room");
});

test("the audit log words what was done to rooms, tags and service tokens", async (t) => {
  await call(server, "POST", "/api/rooms", { template: "floor", id: "annex", name: "Annex" });
  await call(server, "PUT", "/api/rooms/annex/places/sign", { tiles: [[3, 3]], text: "Hello" });
  await call(server, "POST", "/api/rooms/annex/split", { template: "floor", groups: 2 });
  await call(server, "POST", "/api/rooms/annex/recall");
  await call(server, "PUT", "/api/people/member:Tess/tags", { tags: ["staff"] });
  await call(server, "POST", "/api/services", { name: "quiz", rooms: ["annex"] });
  const page = await open(t, adminToken);
  await go(page, "Audit log");
  for (const deed of [
    /made the room Annex/,
    /changed a place in Annex/,
    /split into groups those in Annex/,
    /called the groups back to Annex/,
    /set the tags of .*Tess/,
    /changed the service tokens/,
  ]) {
    await sees(page, deed);
  }
});

test("a room's settings are switches and plain words", async (t) => {
  await call(server, "POST", "/api/rooms", { template: "floor", id: "den", listed: true });
  const page = await open(t, adminToken);
  await go(page, "den");
  await go(page, "Settings");
  await page.getByLabel("Access").waitFor();
  const shown = await page
    .locator("main :is(option, input:not([type=checkbox]))")
    .evaluateAll((all: HTMLInputElement[]) => all.map((each) => each.textContent || each.value));
  assert.deepEqual(
    shown.filter((text) => /^(true|false|pass|stay|astar)$/.test(text)),
    [],
  );
  await page.getByLabel("Diagonal steps").uncheck();
  await page.getByLabel("Crowds", { exact: true }).selectOption("Always go round each other");
  const [sent] = await Promise.all([
    page.waitForRequest((r) => r.method() === "PATCH"),
    press(page, "Save"),
  ]);
  assert.deepEqual(sent.postDataJSON(), { "walk.diagonals": "false", "walk.crowd": "solid" });
  await confirms(page, "The settings are saved.");
  await page.reload();
  assert.equal(await page.getByLabel("Diagonal steps").isChecked(), false);
});

test("a room's card counts people, which are no places", async (t) => {
  await sees(await open(t, adminToken), /\d of 1,000 people/);
});

test("a world is checked before it is stored, from a zip or a folder", async (t) => {
  const files = { "attic.map": mapOf(["..."]), "cellar.map": mapOf([".@."]), "broken.tmx": "<map" };
  const zip = zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, text]) => [`world/${name}`, strToU8(text)]),
    ),
  );
  const page = await open(t, adminToken, phone);
  const choose = (buffer: Buffer) =>
    page
      .getByLabel("Choose a zip")
      .setInputFiles({ name: "world.zip", mimeType: "application/zip", buffer });
  await go(page, "New room");
  await go(page, "A whole world");

  await choose(Buffer.from("This is no zip, whatever its name says."));
  await sees(page, "That zip can't be read.");
  await choose(Buffer.from(zip));
  await page.locator(".warnings").getByText("broken.tmx").waitFor();
  await assertFitsPhone(page);
  assert.ok(!(await roomIds()).includes("attic"));
  await press(page, "Store 2 rooms");
  await confirms(page, "The world is stored, with 2 rooms.");
  assert.ok((await roomIds()).includes("attic"));

  await page.getByLabel("Choose a folder").setInputFiles(folderWith(files));
  await sees(page, "This replaces the map of 2 rooms");
});
