import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { type Place, type Tile, tilesOf } from "@plaza/sdk";
import { phone } from "../support/browser.ts";
import { jwt, jwtSecret } from "../support/members.ts";
import { adminToken, top } from "../support/plaza.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, next, startGame, type Visitor } from "../support/visitor.ts";

const withMembers = { ...smallRooms, set: { ...smallRooms.set, "auth.jwt_secret": jwtSecret } };
const calmPhone = { ...phone, deviceScaleFactor: 1, reducedMotion: "reduce" } as const;
const pdf = "%PDF-1.4\n% How bees find their way\n%%EOF\n";

const field = ({ page }: Visitor, label: string) =>
  page.getByRole("dialog").getByLabel(label, { exact: true });
const menu = ({ page }: Visitor, name: string) => page.getByRole("combobox", { name });
const unfold = ({ page }: Visitor, title: string) =>
  page.locator("summary", { hasText: title }).click();
const roomOf = (visitor: Visitor) => visitor.ask(({ client }) => client.room.id);
const placesOf = (visitor: Visitor) => visitor.ask(({ client }) => [...client.places.values()]);
const named = async (visitor: Visitor, name: string) =>
  (await placesOf(visitor)).find((place) => place.name === name);
const tilesIn = (place?: Place) => (place ? [...tilesOf(place)].map(String) : []);

async function submit(visitor: Visitor, button = "Save") {
  await visitor.press(button);
  await visitor.page.getByRole("dialog").waitFor({ state: "hidden" });
}

async function makeRoom(visitor: Visitor, template: string, name: string) {
  await visitor.press("Menu", "New room");
  await visitor.page.getByRole("radio", { name: template }).check();
  await field(visitor, "Name of the room").fill(name);
  await submit(visitor, "Create and go there");
  const room = await roomOf(visitor);
  await visitor.isIn(room);
  return room;
}

/** Brings a tile to the upper middle of the screen, clear of the build bar. */
async function lookAt(visitor: Visitor, tile: Tile) {
  await visitor.ask((game, tile) => {
    const { x = 0, y = 0 } = game.pointOf(tile) ?? {};
    game.camera.pan(innerWidth / 2 - x, 0.4 * innerHeight - y);
    game.stage.invalidate();
  }, tile);
}

async function drop(visitor: Visitor, tile: Tile, name: string, type: string, text = pdf) {
  const [clientX, clientY] = await visitor.pointOf(tile);
  const dataTransfer = await visitor.page.evaluateHandle(
    ({ name, type, text }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name, { type }));
      return transfer;
    },
    { name, type, text },
  );
  await visitor.page.evaluate(
    (init) => document.querySelector(".world")?.dispatchEvent(new DragEvent("drop", init)),
    { clientX, clientY, dataTransfer, cancelable: true },
  );
}

test("a host makes a poster hall, joins it to the square, hangs a PDF and closes a backstage", async (t) => {
  const game = await startGame(t);
  const host = await game.open(`#token=${adminToken}`);
  await host.isIn("square");
  const hall = await makeRoom(host, "Poster hall", "Science fair");
  await host.press("Build", "Place");

  await lookAt(host, [12, 14]);
  await host.click([12, 14]);
  await field(host, "Name").fill("Way out");
  await unfold(host, "Door");
  await menu(host, "Leads to").selectOption("square");
  await field(host, "Also make the way back").check();
  await submit(host);

  // On the board's picture, which is above its tile.
  await lookAt(host, [7, 1]);
  await drop(host, [6.2, 0.2], "Bees.pdf", "application/pdf");
  await eventually(async () => (await placesOf(host)).filter(({ embed }) => embed).length, 1);

  await lookAt(host, [7, 7]);
  await host.page.mouse.move(...(await host.pointOf([6, 6])));
  await host.page.mouse.down();
  await host.page.mouse.move(...(await host.pointOf([9, 9])));
  await host.page.mouse.up();
  await field(host, "Name").fill("Backstage");
  await unfold(host, "Lock");
  await field(host, "Only for").fill("staff");
  await submit(host);

  await game.restart(() => host.page.close(), "crash");

  const places = await game.api<Place[]>("GET", `rooms/${hall}/places`);
  const poster = places.find(({ embed }) => embed);
  assert.deepEqual([poster?.name, poster?.text, tilesIn(poster)], ["Poster 9", undefined, ["7,1"]]);
  assert.deepEqual(places.find(({ requires }) => requires)?.tiles, [[6, 6, 4, 4]]);
  const file = await fetch(`${game.url}/api/rooms/${hall}/${poster?.embed}`);
  assert.equal(await file.text(), pdf);

  const square = await game.api<Place[]>("GET", "rooms/square/places");
  const [wayIn] = tilesOf(
    square.find(({ door }) => door?.room === hall) ?? assert.fail("No door."),
  );
  const ada = await game.bot("Ada", { room: "square" });
  const [arrival] = await Promise.all([next(ada, "welcome"), ada.move(wayIn)]);
  assert.equal(arrival.room.name, "Science fair");
  assert.deepEqual(ada.room.players.get(ada.you)?.walk.path[0].slice(0, 2), [12, 14]);
  const { legs } = await (
    await fetch(`${game.url}/api/rooms/${hall}/path?from=5,5&to=10,10`)
  ).json();
  assert.ok(legs[0].path.every((tile: Tile) => tile.some((side) => side < 6 || side > 9)));
});

test("a builder's places", async (t) => {
  const game = await startGame(t, withMembers);
  const bo = await game.open(`?room=hall&at=1,5#token=${jwt("Bo", { role: "builder" })}`);
  await bo.isIn("hall");
  await bo.press("Build");
  const seats = async () =>
    (await placesOf(bo)).filter(({ id }) => id.startsWith("piece-")).flatMap(tilesIn);

  await t.test("a chair is a seat, which is moved, removed and brought back with it", async () => {
    await bo.press("Chair");
    await bo.click([4, 5]);
    await eventually(seats, ["4,5"]);
    const sitter = await game.bot("Sitter", { at: [3, 5] });
    assert.deepEqual((await sitter.move([4, 5])).sits, [0, 1]);
    sitter.leave();
    await bo.press("Move");
    await bo.click([4, 5]);
    await bo.click([6, 5]);
    await eventually(seats, ["6,5"]);
    await bo.press("Remove");
    await bo.click([6, 5]);
    await eventually(seats, []);
    for (const left of [["6,5"], ["4,5"], []]) {
      await bo.press("Undo");
      await eventually(seats, left);
    }
  });

  const secret = {
    tiles: [[3, 4]],
    name: "Secret",
    hidden: true,
    meeting: "m",
    properties: { n: 1 },
  };
  await t.test("a hidden place is outlined, and keeps what the form doesn't show", async () => {
    await game.api("PUT", "rooms/hall/places/secret", secret);
    await bo.page.locator(".outlines .hidden[data-place=secret]").waitFor();
    await bo.press("Place");
    await bo.click([3, 4]);
    await field(bo, "Name").fill("<b>Den</b> ");
    await submit(bo);
    const den = await named(bo, "<b>Den</b>");
    assert.deepEqual([den?.hidden, den?.meeting, den?.properties], [true, "m", { n: 1 }]);
  });

  await t.test("undo leaves a place that another builder has changed since", async () => {
    await game.api("PUT", "rooms/hall/places/secret", { ...secret, name: "Later" });
    await eventually(async () => Boolean(await named(bo, "Later")), true);
    await bo.press("Undo");
    await bo.isTold("What someone else has changed since");
    assert.ok(await named(bo, "Later"));
  });

  await t.test("the map's own place is removed, and undo brings it back", async () => {
    const library = await named(bo, "Library");
    await lookAt(bo, [11, 6]);
    await bo.click([11, 6]);
    await submit(bo, "Remove the place");
    assert.equal(await named(bo, "Library"), undefined);
    await bo.press("Undo");
    await eventually(() => named(bo, "Library"), library);
  });

  await t.test("a file that is no picture or PDF makes no poster", async () => {
    await drop(bo, [8, 5], "notes.txt", "text/plain");
    await bo.isTold("A poster is a picture or a PDF.");
    await drop(bo, [8, 5], "fake.png", "image/png", "<script>");
    await bo.isTold("A file must be a picture");
    assert.deepEqual(await bo.ask(({ client }) => [...client.room.edits()]), []);
  });
});

test("on a phone, a member furnishes, closes and removes a room of their own", async (t) => {
  const game = await startGame(t, withMembers);
  const mia = await game.open(`#token=${jwt("Mia")}`, calmPhone);
  await mia.isIn("hall");
  assert.equal(await mia.button("Build").count(), 0);
  const room = await makeRoom(mia, "floor", "Den");

  await mia.press("Build");
  await lookAt(mia, [5, 5]);
  const file = { name: "Bees.pdf", mimeType: "application/pdf", buffer: Buffer.from(pdf) };
  await mia.page.locator(".build-bar [type=file]").setInputFiles(file);
  await mia.tap([4, 4]);
  await eventually(async () => tilesIn(await named(mia, "Bees")), ["4,4"]);
  assert.equal(await mia.ask(({ client }) => client.room.editAt([4, 4])?.furniture), "poster");
  await mia.touch([await mia.pointOf([5, 5])], [await mia.pointOf([6, 7])]);
  await field(mia, "Name").fill("Nook");
  await unfold(mia, "Content");
  await field(mia, "Link").fill(" https://example.org/nook ");
  await field(mia, "Upload: Picture").setInputFiles(file);
  await mia.sees("That file is of another kind");
  await field(mia, "Upload: Picture").setInputFiles(join(top, "templates/floor.png"));
  await submit(mia);
  const nook = await named(mia, "Nook");
  assert.deepEqual([nook?.tiles, nook?.link], [[[5, 5, 2, 3]], "https://example.org/nook"]);
  assert.match(nook?.image ?? "", /^files\//);
  await mia.tap([6, 6]);
  assert.equal(await field(mia, "Name").inputValue(), "Nook");
  await unfold(mia, "6 tiles");
  await mia.press("Mark other tiles");
  await mia.tap([6, 5]);
  await submit(mia);
  assert.deepEqual(await named(mia, "Nook"), { ...nook, tiles: [[6, 5]] });
  await mia.press("Finish");

  const guest = await game.bot("Gus", { room });
  await mia.press("Menu", "This room", "Kick Gus");
  await eventually(() => guest.status === "closed" || guest.room.id !== room, true);
  await field(mia, "Name of the room").fill("Burrow");
  await menu(mia, "Who may enter").selectOption("password");
  await field(mia, "Password").fill("sesame");
  await submit(mia);
  await assert.rejects(game.bot("Eve", { room }), { code: "password" });

  await mia.press(/^Rooms: ?Burrow/);
  await mia.page.getByRole("list", { name: "My rooms" }).getByText("Burrow").click();
  await mia.press("Menu", "This room", "Remove the room…", "Remove it for good");
  await mia.isIn("hall");
});

test("a room from a map file isn't offered for removal", async (t) => {
  const game = await startGame(t, smallRooms);
  await game.api("POST", "rooms", { template: "floor", id: "annex" });
  for (const [room, offers] of [
    ["hall", 0],
    ["annex", 1],
  ] as const) {
    const admin = await game.open(`?room=${room}#token=${adminToken}`);
    await admin.isIn(room);
    await admin.press("Menu", "This room");
    await admin.button("Save").waitFor();
    assert.equal(await admin.button("Remove the room…").count(), offers);
  }
});

test("a new room that is sent before the templates have come asks for one", async (t) => {
  const game = await startGame(t, withMembers);
  const mia = await game.open(`#token=${jwt("Mia")}`);
  await mia.isIn("hall");
  await mia.press("Menu");
  await mia.button("New room").waitFor();
  const lastButton = mia.page.getByRole("dialog").getByRole("button").last();
  assert.equal(await lastButton.textContent(), "Sign out");
  await mia.page.route("**/api/templates*", () => {});
  await mia.press("New room");
  await field(mia, "Name of the room").fill("Den");
  await mia.press("Create and go there");
  await mia.sees("Choose a template first.");
});

test("a muted owner", async (t) => {
  const game = await startGame(t, withMembers);
  const mia = await game.open(`#token=${jwt("Mia")}`);
  await mia.isIn("hall");
  await makeRoom(mia, "floor", "Den");
  const furniture = () =>
    mia.ask(({ client }) => [...client.room.edits()].map((e) => `${e.furniture} ${e.at}`));
  await mia.press("Build", "Chair");
  await lookAt(mia, [5, 5]);
  await mia.click([5, 5]);
  await eventually(async () => (await placesOf(mia)).some(({ seat }) => seat), true);
  await game.api("POST", "people/member:Mia/sanctions", { action: "mute", reason: "Rude signs" });
  await mia.press("Close");

  await t.test("leaves no chair without its seat, and no board without its poster", async () => {
    const isRefused = async () => {
      await mia.isTold("“Rude signs” It has no end date.");
      assert.deepEqual(await furniture(), ["chair 5,5"]);
      await mia.ask(({ notices }) => notices.shown.value.forEach(notices.dismiss, notices));
    };
    await mia.isTold("A moderator has muted you");
    await mia.click([7, 5]);
    await isRefused();
    await mia.press("Move");
    await mia.click([5, 5]);
    await mia.click([7, 5]);
    await isRefused();
    await drop(mia, [7, 5], "Bees.pdf", "application/pdf");
    await isRefused();
    await mia.press("Undo");
    await eventually(furniture, []);
  });

  await t.test("is told what the mute has to do with a place or a room's name", async () => {
    const why = /While you are muted, you can't name a room.*“Rude signs”/;
    const alert = mia.page.getByRole("dialog").getByRole("alert");
    await mia.press("Place");
    await mia.click([6, 5]);
    await field(mia, "Name").fill("Sign");
    await mia.press("Save");
    assert.match(await alert.innerText(), why);
    await mia.press("Close", "Menu", "This room");
    await field(mia, "Name of the room").fill("Burrow");
    await mia.press("Save");
    assert.match(await alert.innerText(), why);
  });
});

test("a guest who is made a moderator is led to the admin page, splits a room, visits a group and calls all back", async (t) => {
  const game = await startGame(t, withMembers);
  const bots = await Promise.all([game.bot("Ada"), game.bot("Bo")]);
  const mod = await game.visit("Mo", "hall", [1, 5]);
  const [{ id }] = await game.api<{ id: string }[]>("GET", "people?q=Mo");
  await game.api("PUT", `people/${id}/role`, { role: "moderator" });
  await mod.press("Menu");
  await mod.page.getByRole("link", { name: "Admin page" }).waitFor();
  await mod.press("Groups");
  await menu(mod, "Or copy a room").selectOption("lounge");
  await mod.press("Split into groups");
  await eventually(() => bots.map(({ room }) => room.name).sort(), ["Group 1", "Group 2"]);
  await mod.press(/^Group 2/);
  await mod.sees("You are in a group from hall.");
  await mod.press("Go back");
  await mod.isIn("hall");
  await mod.press("Menu", "Groups", "Call everyone back");
  await eventually(() => bots.map(({ room }) => room.id), ["hall", "hall"]);
});
