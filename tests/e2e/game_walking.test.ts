import assert from "node:assert/strict";
import { test } from "node:test";
import type { Tile } from "@plaza/sdk";
import { phone } from "../support/browser.ts";
import { folderWith, mapOf } from "../support/plaza.ts";
import { places, smallRooms } from "../support/small_rooms.ts";
import { eventually, next, startGame, type Visitor } from "../support/visitor.ts";

const zoomOf = (visitor: Visitor) => visitor.ask(({ camera }) => camera.zoom);
/** Counts a walk when it is asked for. The picture shows it only after the server has answered. */
const walksAskedBy = (visitor: Visitor) => visitor.ask(({ walking }) => walking.wishes.value);

test("with mouse and keyboard", async (t) => {
  const game = await startGame(t, smallRooms);
  const ada = await game.visit("Ada", "hall", [5, 5]);
  const { mouse, keyboard } = ada.page;

  await t.test("the hint goes with the first walk, and stays away after a reload", async () => {
    const hint = ada.page.getByText("Click anywhere to walk there");
    await hint.waitFor();
    await ada.click([5, 5]);
    await hint.waitFor({ state: "detached" });
    await ada.reloadInto("hall");
    await ada.sees("You are in hall.");
    assert.equal(await hint.count(), 0);
  });

  await t.test("each of the eight directions has its own picture", async () => {
    const round: [Tile, string][] = [
      [[5, 4], "n"],
      [[6, 3], "ne"],
      [[7, 3], "e"],
      [[8, 4], "se"],
      [[8, 5], "s"],
      [[6, 7], "sw"],
      [[5, 7], "w"],
      [[4, 6], "nw"],
    ];
    for (const [tile, direction] of round) {
      await ada.click(tile);
      await eventually(() => ada.drawn(), `${tile} stand ${direction}`);
    }
  });

  await t.test("the tile under the mouse is marked", async () => {
    const before = await ada.pictureOf([2, 7]);
    await mouse.move(...(await ada.pointOf([2, 7])));
    await eventually(async () => (await ada.pictureOf([2, 7])) === before, false);
  });

  await t.test("a wall is walked up to, and a tile with no way there moves no one", async () => {
    await ada.click([10, 2]);
    await ada.standsOn([9, 2]);
    await ada.click(places.island);
    await ada.isTold("There is no way there.");
    assert.equal(await ada.ask(({ highlights }) => highlights.click.value?.refused), true);
    await ada.standsOn([9, 2]);
  });

  await t.test("a key makes one step, and a held key walks on", async () => {
    await ada.tapKeys("ArrowDown");
    await ada.standsOn([9, 3]);
    await keyboard.down("s");
    await ada.standsOn([9, 8]);
    await keyboard.up("s");
  });

  await t.test("a seat is sat on, and a second comer stops beside it", async () => {
    await ada.click(places.seat);
    await eventually(() => ada.drawn(), `${places.seat} sit w`);
    const bo = await game.bot("Bo", { at: [3, 6] });
    await bo.move(places.seat);
    await ada.standsOn([6, 6], bo.you);
  });

  await t.test(
    "a click on a neighbour's name shows their card, and leaves one seated",
    async () => {
      const walks = await walksAskedBy(ada);
      await ada.pointOf(places.seat);
      await ada.page.locator(".tag .name", { hasText: "Bo" }).click({ force: true });
      await ada.button("Follow").waitFor();
      assert.equal(await walksAskedBy(ada), walks);
      assert.deepEqual(await ada.ask(({ session }) => session.me?.walk.sits), [-1, 0]);
      await ada.press("Close");
      await ada.button("Follow").waitFor({ state: "detached" });
    },
  );

  await t.test("after a click has opened a panel, Enter opens the chat", async () => {
    await ada.press("People", "Close");
    await keyboard.press("Enter");
    await ada.page.locator(".composer input:focus").waitFor();
    await keyboard.press("Escape");
  });

  await t.test("the wheel zooms, and a drag pans without walking", async () => {
    const [zoom, walks] = [await zoomOf(ada), await walksAskedBy(ada)];
    await mouse.move(...(await ada.pointOf(places.seat)));
    for (let i = 0; i < 2; i++) await mouse.wheel(0, -240);
    await eventually(async () => (await zoomOf(ada)) > 2 * zoom, true);
    const [x] = await ada.pointOf(places.seat);
    await mouse.move(300, 300);
    await mouse.down();
    await mouse.move(400, 300, { steps: 2 });
    await mouse.up();
    assert.equal(Math.round((await ada.pointOf(places.seat))[0] - x), 100);
    await ada.press("Back to me");
    await eventually(async () => Math.abs((await ada.pointOf(places.seat))[0] - x) < 2, true);
    assert.equal(await ada.drawn(), `${places.seat} sit w`);
    assert.equal(await walksAskedBy(ada), walks);
  });

  await t.test("a still room draws no frames", async () => {
    await eventually(() => ada.framesDrawnOf(20), 0);
  });

  await t.test("a click on a seat that is taken means whoever sits there", async () => {
    await ada.click([8, 6]);
    await ada.standsOn([8, 6]);
    const cy = await game.bot("Cy", { at: [7, 7] });
    await cy.move(places.seat);
    await eventually(() => ada.drawn(cy.you), `${places.seat} sit w`);
    await ada.click(places.seat);
    await ada.page.getByRole("group", { name: "Cy" }).waitFor();
  });
});

test("with fingers", async (t) => {
  const game = await startGame(t, smallRooms);
  const bo = await game.visit("Bo", "hall", [6, 5], { ...phone, deviceScaleFactor: 1 });

  await t.test("the camera follows a walk", async () => {
    const [x] = await bo.pointOf([6, 5]);
    await bo.tap([9, 5]);
    await bo.standsOn([9, 5]);
    assert.ok(Math.abs((await bo.pointOf([9, 5]))[0] - x) < 2);
  });

  await t.test("a drag pans and a pinch zooms, and neither walks", async () => {
    const walks = await walksAskedBy(bo);
    const [[x], zoom] = [await bo.pointOf([9, 5]), await zoomOf(bo)];
    await bo.touch([[100, 400]], [[130, 400]], [[160, 400]]);
    assert.equal(Math.round((await bo.pointOf([9, 5]))[0] - x), 60);
    await bo.touch(
      [
        [150, 400],
        [230, 400],
      ],
      [
        [130, 400],
        [250, 400],
      ],
      [
        [110, 400],
        [270, 400],
      ],
    );
    await eventually(async () => ((await zoomOf(bo)) / zoom).toFixed(2), "2.00");
    assert.equal(await walksAskedBy(bo), walks);
    await bo.standsOn([9, 5]);
  });

  await t.test("turned on its side, the room fills the screen and taps still hit", async () => {
    await bo.press("Back to me");
    await bo.page.setViewportSize({ width: 667, height: 375 });
    await eventually(() => bo.ask(({ camera }) => camera.screen), { width: 667, height: 375 });
    await bo.tap([7, 5]);
    await bo.standsOn([7, 5]);
  });

  await t.test("a tap on the minimap walks there", async () => {
    const witness = await game.bot("Witness");
    const minimap = bo.page.getByRole("img", { name: "Map of the room" }).locator("canvas");
    const { width = 0, height = 0 } = (await minimap.boundingBox()) ?? {};
    const position = { x: (width * 1.5) / 14, y: (height * 7.5) / 9 };
    const [{ path }] = await Promise.all([next(witness, "walk"), minimap.tap({ position })]);
    assert.deepEqual(path.at(-1)?.slice(0, 2), [1, 7]);
  });
});

test("on a map of 1024×1024, the path shows, and only those in sight are known", async (t) => {
  const field = folderWith({ "field.map": mapOf(Array(1024).fill(".".repeat(1024))) });
  const game = await startGame(t, { maps: [field], set: { "walk.speed": 0.1 } });
  await game.bot("Near", { room: "field", at: [500, 530] });
  await game.bot("Far", { room: "field", at: [900, 900] });
  const ada = await game.visit("Ada", "field", [500, 500]);
  await ada.skipFadeIn();
  // The camera is held still, so that the floor looks the same until the path is on it.
  const floor = await ada.pictureOf([508, 500]);
  await ada.ask(({ client, camera }) => {
    camera.pan(0, 0);
    return client.move([511, 500]);
  });
  await eventually(async () => (await ada.pictureOf([508, 500])) === floor, false);
  assert.match((await ada.drawn()) ?? "", / walk e$/);
  await ada.press("People");
  assert.deepEqual(await ada.page.getByRole("listitem").locator("bdi").allTextContents(), [
    "Ada",
    "Near",
  ]);
  assert.equal(await ada.ask(({ stage }) => stage.room?.people.visible.length), 1);
});
