import assert from "node:assert/strict";
import { test } from "node:test";
import type { Client, Tile } from "@plaza/sdk";
import { phone } from "../support/browser.ts";
import { jwt, jwtSecret } from "../support/members.ts";
import { adminToken } from "../support/plaza.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, startGame } from "../support/visitor.ts";

const withMembers = { ...smallRooms, set: { ...smallRooms.set, "auth.jwt_secret": jwtSecret } };
const builder = jwt("Bo", { role: "builder" });

/** Waits until the room's edits are just these, each as "tile factor furniture". */
function hasEdits(witness: Client, ...edits: string[]): Promise<void> {
  const read = () =>
    [...witness.room.edits()].map((e) => `${e.at} ${e.factor} ${e.furniture ?? ""}`.trim()).sort();
  return eventually(read, edits);
}

test("on a desktop", async (t) => {
  const game = await startGame(t, smallRooms);
  const witness = await game.bot("Witness", { at: [0, 0] });
  const [ada, onlooker] = await Promise.all([
    game.visit("Ada", "hall", [1, 5]),
    game.visit("Bo", "hall", [1, 7]),
  ]);
  const { mouse, keyboard } = ada.page;

  await t.test("build mode takes a token", async () => {
    assert.equal(await ada.button("Build").count(), 0);
    await ada.press("Menu", "Sign in with a token");
    for (const token of ["wrong", adminToken]) {
      await ada.page.getByLabel("Token", { exact: true }).fill(token);
      await keyboard.press("Enter");
      if (token === "wrong") await ada.sees("That token is wrong");
    }
    await ada.button("Build").waitFor();
    await ada.isIn("hall");
    await ada.standsOn([1, 5]);
    await ada.press("Build");
  });

  await t.test("furniture is placed, moved and removed before everyone's eyes", async () => {
    const bare = await onlooker.pictureOf([5, 5]);
    await ada.press("Crate");
    await ada.click([5, 5]);
    await hasEdits(witness, "5,5 0 crate");
    await eventually(async () => (await onlooker.pictureOf([5, 5])) === bare, false);
    await ada.click([10, 3]);
    await ada.isTold("Something is in the way there.");
    await ada.press("Move");
    await ada.click([5, 5]);
    await ada.click([8, 4]);
    await hasEdits(witness, "8,4 0 crate");
    await eventually(() => onlooker.pictureOf([5, 5]), bare);
    await ada.press("Remove");
    await ada.click([8, 4]);
    await hasEdits(witness);
  });

  await t.test("the map's own walls stay, and the builder is told so", async () => {
    for (const tool of ["Move", "Remove"]) {
      await ada.press(tool);
      await ada.click([10, 3]);
      await ada.isTold("Only what a builder has put here");
    }
  });

  await t.test("a drag paints, and so does the keyboard", async () => {
    await ada.press("Wall");
    await mouse.move(...(await ada.pointOf([3, 4])));
    await mouse.down();
    await mouse.move(...(await ada.pointOf([5, 4])));
    await mouse.up();
    await hasEdits(witness, "3,4 0", "4,4 0", "5,4 0");
    await ada.button("Road").press("Enter");
    await ada.tapKeys("ArrowLeft");
    await keyboard.press("Enter");
    await hasEdits(witness, "3,4 0", "4,4 0.5", "5,4 0");
  });

  await t.test("undo takes back one step at a time", async () => {
    await keyboard.press("Control+z");
    await hasEdits(witness, "3,4 0", "4,4 0", "5,4 0");
    for (const edits of [[], ["8,4 0 crate"], ["5,5 0 crate"], []]) {
      await ada.press("Undo");
      await hasEdits(witness, ...edits);
    }
    await eventually(() => ada.button("Undo").isDisabled(), true);
  });

  await t.test("people pass behind a tree, and before it", async () => {
    const crown = () => onlooker.pictureOf([5, 3.7]);
    const trunk = () => onlooker.pictureOf([5, 4.7]);
    const bare = await crown();
    await ada.press("Tree");
    await ada.click([5, 5]);
    await eventually(async () => (await crown()) === bare, false);
    const alone = [await crown(), await trunk()];
    await witness.move([5, 4]);
    await onlooker.standsOn([5, 4], witness.you);
    assert.equal(await crown(), alone[0]);
    await witness.move([5, 6]);
    await onlooker.standsOn([5, 6], witness.you);
    assert.notEqual(await trunk(), alone[1]);
  });
});

test("on a phone, one finger paints and two don't", async (t) => {
  const game = await startGame(t, withMembers);
  const witness = await game.bot("Witness", { room: "lounge", at: [5, 0] });
  const device = { ...phone, deviceScaleFactor: 1, reducedMotion: "reduce" } as const;
  const bo = await game.open(`?room=lounge&at=0,0#token=${builder}`, device);
  await bo.isIn("lounge");
  await bo.press("Build");
  const inSight = async (name: string) => {
    const { x = -1, width = 0 } = (await bo.button(name).boundingBox()) ?? {};
    return x >= 0 && x + width <= phone.viewport.width;
  };
  assert.deepEqual(
    [await inSight("Tall grass"), await inSight("Tree"), await inSight("Rug")],
    [true, true, false],
  );
  await bo.press("More furniture");
  await eventually(() => inSight("Tree"), false);
  await bo.press("Tall grass");
  const [left, right] = [await bo.pointOf([2, 3]), await bo.pointOf([4, 3])];
  await bo.touch([left], [right]);
  await hasEdits(witness, "2,3 3", "3,3 3", "4,3 3");
  await bo.touch(
    [
      [100, 280],
      [200, 280],
    ],
    [
      [100, 300],
      [200, 300],
    ],
  );
  await bo.press("Piano");
  await bo.tap([3, 3]);
  await hasEdits(witness, "2,3 3", "3,3 0 piano", "4,3 3");
  await bo.press("Finish");
  await bo.tap([2, 3]);
  await bo.standsOn([2, 3]);
});

test("building spares what wasn't aimed at", async (t) => {
  const game = await startGame(t, withMembers);
  const witness = await game.bot("Witness", { at: [0, 0] });
  const bo = await game.open(`?room=hall&at=1,5#token=${builder}`);
  await bo.isIn("hall");
  await bo.press("Build");
  const put = async (at: Tile, furniture: string, blocked = true) => {
    await game.api("PATCH", "rooms/hall/tiles", { tiles: [{ at, furniture, blocked }] });
    await eventually(
      () => bo.ask(({ client }, at) => client.room.editAt(at)?.furniture, at),
      furniture,
    );
  };

  await t.test("Move and Remove take the tree whose crown is clicked", async () => {
    await put([5, 4], "crate");
    await put([5, 5], "tree");
    // The crown is there only once the furniture's sheet has come.
    const pieceOverCrate = () =>
      bo.ask(({ stage: { room } }) => room?.editLayer.pieceAt(room.map.projection.toPixels(5, 4)));
    await eventually(pieceOverCrate, [5, 5]);
    await bo.click([5, 4]);
    await bo.sees("Choose where it goes.");
    await bo.click([7, 5]);
    await hasEdits(witness, "5,4 0 crate", "7,5 0 tree");
    await put([7, 4], "crate");
    await bo.press("Remove");
    await bo.click([7, 4]);
    await hasEdits(witness, "5,4 0 crate", "7,4 0 crate");
  });

  await t.test("a road goes under furniture, and furniture doesn't replace a rug", async () => {
    await bo.press("Road");
    await bo.click([5, 4]);
    await eventually(() => witness.room.editAt([5, 4])?.cost, 0.5);
    await put([3, 5], "rug", false);
    await bo.press("Crate");
    await bo.click([3, 5]);
    await bo.isTold("Something is in the way there.");
    await hasEdits(witness, "3,5 1 rug", "5,4 0 crate", "7,4 0 crate");
  });

  await t.test("undo leaves another builder's later work", async () => {
    await bo.press("Wall");
    const steps = () => bo.ask(({ building }) => building.edits.undoable.value.length);
    const before = await steps();
    await bo.page.mouse.move(...(await bo.pointOf([8, 5])));
    await bo.page.mouse.down();
    await bo.page.mouse.move(...(await bo.pointOf([9, 5])));
    await bo.page.mouse.up();
    await eventually(steps, before + 1);
    await put([9, 5], "statue");
    await bo.press("Undo");
    await bo.isTold("What someone else has changed since");
    await hasEdits(witness, "3,5 1 rug", "5,4 0 crate", "7,4 0 crate", "9,5 0 statue");
  });
});
