// Walking through doors, from the directory and after people.
import assert from "node:assert/strict";
import { test } from "node:test";
import { link, putPlace } from "../support/drawn_world.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, next, startGame } from "../support/visitor.ts";

test("journeys", async (t) => {
  const game = await startGame(t, smallRooms);
  for (const id of ["attic", "island"])
    await game.api("POST", "rooms", { template: "floor", id, name: id, listed: true });
  await link(game, "lounge", [5, 3], "attic", [3, 3]);
  await link(game, "attic", [2, 2], "lounge", [4, 3]);
  await putPlace(game, "attic/chest", {
    name: "Chest",
    tiles: [[5, 4, 2, 1]],
    text: "Old letters",
  });
  const setSpeed = (speed: number) =>
    game.api("PATCH", "rooms/hall/settings", { "walk.speed": speed });
  await setSpeed(0.2);
  const ada = await game.visit("Ada", "hall", [5, 4]);
  await ada.ask(({ client }) => {
    globalThis.entered = [];
    client.on("welcome", ({ room }) => entered.at(-1) === room.id || entered.push(room.id));
  });
  const roomsEntered = () => ada.ask(() => entered.splice(0));

  await t.test("the way to a room is shown, and can be called off", async () => {
    await ada.press(/^Rooms/, "Walk to attic");
    await ada.sees("Next: lounge › attic");
    await ada.press("Stop walking");
    await eventually(() => ada.ask(({ session }) => session.me.walk.path.length <= 2), true);
    assert.equal(await ada.page.getByText("Walking to").count(), 0);
    await setSpeed(12);
    await eventually(roomsEntered, ["hall"]);
  });

  await t.test("a place two rooms away is walked to, and opens", async () => {
    await ada.press(/^Rooms/, "Places in attic", "Chest");
    await ada.sees("Old letters");
    assert.deepEqual(await roomsEntered(), ["lounge", "attic"]);
    assert.equal(await ada.page.getByText("Walking to").count(), 0);
  });

  const bo = await game.bot("Bo", { at: [1, 7] });

  await t.test("a person is walked to, and not followed from then on", async () => {
    await ada.press("People");
    await ada.page.getByLabel("Find someone").fill("Bo");
    await ada.press("Go to Bo in hall");
    await ada.isIn("hall");
    await eventually(async () => /^[0-2],[6-8] stand/.test(await ada.drawn()), true);
    assert.deepEqual(await roomsEntered(), ["lounge", "hall"]);
    assert.equal(await ada.page.getByText(/Walking to|Following/).count(), 0);
  });

  await t.test("Follow goes through doors, and tells when it ends", async () => {
    await ada.choose("Bo", "Follow");
    await bo.move([6, 6], { room: "attic" });
    await ada.isIn("attic");
    await ada.sees("Following Bo");
    await Promise.all([next(bo, "blocks"), bo.block(await ada.id())]);
    await ada.isTold("That person has gone.");
    assert.equal(await ada.page.getByText("Following Bo").count(), 0);
  });

  await t.test(
    "where no way leads, one goes straight there, or is asked for the password",
    async () => {
      await ada.press(/^Rooms/, "Walk to island");
      await ada.isIn("island");
      await ada.press(/^Rooms/, "Walk to vault");
      await ada.sees("vault needs a password");
    },
  );
});

test("Follow and Go to wait at a full room, and go in when there is space", async (t) => {
  const game = await startGame(t, smallRooms);
  await game.api("PATCH", "rooms/lounge/settings", {
    "limits.room_players": 2,
    "room.name": "The Lounge",
  });
  const cy = await game.bot("Cy", { room: "lounge" });
  const bo = await game.bot("Bo", { at: [3, 4] });
  const ada = await game.visit("Ada", "hall", [5, 4]);
  await ada.choose("Bo", "Follow");
  await ada.sees("Following Bo");
  const serverGivesUp = () =>
    ada.ask(({ client }) => new Promise((done) => client.on("unfollowed", done)));
  await Promise.all([serverGivesUp(), bo.move([4, 3], { room: "lounge" })]);
  assert.equal(await ada.button("Stop following").count(), 1);
  await serverGivesUp();
  await ada.sees("The Lounge is full. Waiting for space…");
  assert.equal(await ada.page.getByText(/is full\.$/).count(), 0);

  cy.leave();
  await ada.isIn("lounge");
  await ada.sees("Following Bo");
  assert.equal(await ada.page.getByText("is full").count(), 0);

  const di = await game.visit("Di", "hall", [5, 4]);
  await di.press(/^Rooms/, "Walk to The Lounge");
  await di.isTold("The Lounge is full.");
  await di.isTold("There is no way there.");
  await di.press("People");
  await di.page.getByLabel("Find someone").fill("Bo");
  await di.press("Go to Bo in The Lounge");
  await di.sees("The Lounge is full. Waiting for space…");
  await di.ask(({ client }) => new Promise((done) => client.on("unfollowed", done)));
  await ada.ask(({ client }) => client.leave());
  await di.isIn("lounge");
  await eventually(async () => /^[3-5],[2-4] stand/.test(await di.drawn()), true);
  assert.equal(await di.page.getByText(/Walking to|is full/).count(), 0);
});
