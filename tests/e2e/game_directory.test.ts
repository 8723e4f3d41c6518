import assert from "node:assert/strict";
import { test } from "node:test";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, startGame, type Visitor } from "../support/visitor.ts";
import { assertAskedForFewRooms, numberedRoom, numberedRooms } from "./many_rooms.ts";

const listed = ({ page }: Visitor) => page.locator("button.room bdi").allTextContents();
const numbered = (first: number, count: number) =>
  Array.from({ length: count }, (_, i) => numberedRoom(first + i));

test("among 5,000 rooms", async (t) => {
  const game = await startGame(t, {
    maps: [...smallRooms.maps, numberedRooms(5000)],
    set: {
      ...smallRooms.set,
      "rooms.vault.room.name": "The Vault",
      "rooms.room-4321.room.name": "Tea & <b>Café</b>",
    },
  });
  const ada = await game.visit("Ada", "hall", [5, 4]);
  const search = ada.page.getByRole("searchbox", { name: "Find a room" });

  await t.test("a door's sign has the name of a room that is far down the list", async () => {
    await ada.page.locator(".door-sign", { hasText: "The Vault" }).waitFor();
  });

  await t.test("the directory turns its pages", async () => {
    const first = ["hall", "lounge", ...numbered(1, 18)];
    await ada.press(/^Rooms/);
    await eventually(() => listed(ada), first);
    await ada.press("Next");
    await eventually(() => listed(ada), numbered(19, 20));
    await ada.press("Previous");
    await eventually(() => listed(ada), first);
    assert.ok(await ada.button("Previous").isDisabled());
  });

  await t.test("a search starts at its own first page, and knows its last", async () => {
    await ada.press("Next");
    await search.fill("ROOM-00");
    for (const first of [1, 21, 41, 61]) {
      await eventually(() => listed(ada), numbered(first, 20));
      await ada.press("Next");
    }
    await eventually(() => listed(ada), numbered(81, 19));
    assert.ok(await ada.button("Next").isDisabled());
    await search.fill("club");
    await ada.sees("No room was found.");
  });

  await t.test("a late answer doesn't replace that to a later search", async () => {
    const held = new Promise<() => Promise<void>>((resolve) => {
      void ada.page.route(/q=hall/, (route) => resolve(() => route.continue()), { times: 1 });
    });
    await search.fill("hall");
    const release = await held;
    await search.fill("lounge");
    await eventually(() => listed(ada), ["lounge"]);
    const answer = ada.page.waitForEvent("requestfinished", (sent) => /q=hall/.test(sent.url()));
    await Promise.all([answer, release()]);
    await ada.framesDrawnOf(2);
    assert.deepEqual(await listed(ada), ["lounge"]);
  });

  await t.test("a room is found by its name, and entered", async () => {
    await search.fill("& <b>CAFÉ");
    await ada.press(/^Tea & <b>Café<\/b>/);
    await ada.isIn("room-4321");
    await assertAskedForFewRooms(ada.page);
  });

  await t.test("the entrance names a locked room, and finds another", async () => {
    await ada.page.goto(`${game.url}/?room=vault`);
    await ada.sees("The Vault needs a password");
    await ada.press("Go to another room");
    await ada.isIn("hall");
    await assertAskedForFewRooms(ada.page);
  });
});

test("among a few rooms", async (t) => {
  const game = await startGame(t, smallRooms);
  const ada = await game.visit("Ada", "lounge", [3, 3]);

  await t.test("the directory has no search box and no pages", async () => {
    await ada.press(/^Rooms/);
    await eventually(() => listed(ada), ["hall", "lounge", "vault"]);
    assert.equal(await ada.page.getByRole("searchbox").or(ada.button("Next")).count(), 0);
    await ada.press("Close");
  });

  await t.test("a room's new name shows on the page and in the tab", async () => {
    await game.api("PATCH", "rooms/lounge/settings", { "room.name": "<i>Snug</i>" });
    await ada.button("Rooms: <i>Snug</i>").waitFor();
    assert.equal(await ada.page.title(), "<i>Snug</i> · Plaza");
  });

  await t.test("a reload asks for a password that the room has got meanwhile", async () => {
    await game.api("PATCH", "rooms/lounge/settings", { "room.password": "hush" });
    await ada.page.reload();
    await ada.sees("<i>Snug</i> needs a password");
    await ada.page.getByLabel("Password").fill("hush");
    await ada.page.keyboard.press("Enter");
    await ada.isIn("lounge");
    await ada.standsOn([3, 3]);
  });
});
