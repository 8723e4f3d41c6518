// Arrow keys and doors.
import assert from "node:assert/strict";
import { test } from "node:test";
import { places, smallRooms } from "../support/small_rooms.ts";
import { startGame } from "../support/visitor.ts";

const small = { reducedMotion: "reduce", viewport: { width: 640, height: 440 } } as const;

test("a held key goes through a door that lies on its way", async (t) => {
  // A step outlasts several repeats of the key.
  const game = await startGame(t, { ...smallRooms, set: { ...smallRooms.set, "walk.speed": 1.5 } });
  const [x, y] = places.doors.lounge;
  const ada = await game.visit("Ada", "hall", [x, y + 2]);
  await ada.page.keyboard.down("ArrowUp");
  await ada.isIn("lounge");
});

test("in the town", async (t) => {
  const game = await startGame(t);

  await t.test("two keys that are pressed together take the door straight ahead", async () => {
    const ada = await game.visit("Ada", "square", [10, 7], small);
    await ada.tapKeys("ArrowUp", "ArrowRight");
    await ada.standsOn([10, 6]);
    await ada.tapKeys("ArrowUp", "ArrowRight");
    await ada.isIn("cafe");
    await ada.page.close();
  });

  await t.test(
    "keys that are held through a door don't walk back, until pressed anew",
    async () => {
      const bo = await game.visit("Bo", "square", [7, 10], small);
      const { keyboard } = bo.page;
      await bo.ask(() => {
        for (const code of ["ArrowUp", "ArrowLeft"])
          dispatchEvent(new KeyboardEvent("keydown", { code }));
      });
      await bo.isIn("park");
      const whereabouts = await bo.ask(async ({ client, session }) => {
        dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft", repeat: true }));
        // The page's timers fire in order, so any repeat of the keys comes before this one.
        await new Promise((resolve) => setTimeout(resolve, 500));
        await client.setTyping(false);
        return [client.room.id, session.me?.walk.path.length];
      });
      assert.deepEqual(whereabouts, ["park", 1]);
      await keyboard.press("ArrowLeft");
      await bo.page.waitForFunction(
        "plaza.session.me.walk.path.length > 1 || plaza.client.room.id !== 'park'",
      );
    },
  );
});
