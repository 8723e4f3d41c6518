// Arrow keys: doors, latency and closed places.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startSlowProxy } from "../support/slow_proxy.ts";
import { places, smallRooms } from "../support/small_rooms.ts";
import { eventually, startGame } from "../support/visitor.ts";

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

test("with 150 ms of latency", async (t) => {
  const game = await startGame(t, { ...smallRooms, set: { ...smallRooms.set, "walk.speed": 4 } });
  const proxy = await startSlowProxy(game.port, 75);
  t.after(() => proxy.close());
  await game.api("PUT", "rooms/hall/places/gate", { tiles: [[9, 4, 1, 5]], requires: "key" });
  const ada = await game.open(`${proxy.url}/?room=hall&at=1,5`, small);
  await ada.introduce("Ada");
  await ada.isIn("hall");
  const onServer = () => ada.ask(({ session }) => `${session.me.walk.path.at(-1).slice(0, 2)}`);

  await t.test("a step begins before the server has heard of it", async () => {
    const [shown, told] = await ada.ask(({ client, crowd }) => {
      for (const type of ["keydown", "keyup"])
        dispatchEvent(new KeyboardEvent(type, { code: "ArrowRight" }));
      const halfway = client.now() + 125;
      return [
        crowd.players.get(client.you).motion.poseAt(halfway).x,
        client.positionOf(client.you, halfway).x,
      ];
    });
    assert.ok(shown >= 1.5 && told === 1, `${shown}, ${told}`);
    await eventually(onServer, "2,5");
  });

  await t.test(
    "a key that is let go ends with the step in progress, on the server too",
    async () => {
      const end = await ada.ask(async ({ client, crowd }) => {
        const x = () => crowd.players.get(client.you).motion.poseAt(client.now()).x;
        dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowRight" }));
        while (x() < 4.3) await new Promise(requestAnimationFrame);
        const before = Math.ceil(x());
        dispatchEvent(new KeyboardEvent("keyup", { code: "ArrowRight" }));
        return [before, crowd.predicted?.path.at(-1)[0], Math.ceil(x())];
      });
      assert.ok(end[0] <= end[1] && end[1] <= end[2], `${end}`);
      await eventually(onServer, `${end[1]},5`);
      await ada.standsOn([end[1], 5]);
    },
  );

  await t.test("a closed place is a wall to slide along", async () => {
    await ada.page.keyboard.down("ArrowRight");
    await ada.standsOn([8, 5]);
    await ada.page.keyboard.down("ArrowDown");
    await ada.standsOn([8, 8]);
    for (const key of ["ArrowRight", "ArrowDown"]) await ada.page.keyboard.up(key);
    await eventually(onServer, "8,8");
  });

  await t.test("a step that the server refuses is taken back", async () => {
    await game.bot("Bo", { at: [6, 8] });
    await game.api("PUT", "rooms/hall/places/booth", { tiles: [[6, 8, 2, 1]], capacity: 1 });
    await ada.tapKeys("ArrowLeft");
    await ada.isTold("That place is full.");
    await ada.standsOn([8, 8]);
  });
});

test("keys in a crowd", async (t) => {
  const crowds = { "rooms.hall.walk.crowd": "polite", "rooms.lounge.walk.crowd": "solid" };
  const game = await startGame(t, {
    ...smallRooms,
    set: { ...smallRooms.set, ...crowds, "walk.speed": 6 },
  });
  await game.bot("Bo", { room: "hall", at: [11, 5] });
  await game.bot("Cy", { room: "lounge", at: [4, 3] });
  const ada = await game.visit("Ada", "hall", [8, 5], small);
  const { keyboard } = ada.page;

  await t.test(
    "in a polite one, a held key gets past someone, to where the server has us",
    async () => {
      await keyboard.down("ArrowRight");
      await eventually(async () => /^13,\d stand/.test(await ada.drawn()), true);
      await keyboard.up("ArrowRight");
      // The page runs ahead of the server, whose last answer may still change the goal.
      await eventually(async () => {
        const goal = await ada.ask(({ session }) => session.me.walk.path.at(-1).slice(0, 2));
        return goal[0] === 13 && (await ada.drawn()).startsWith(`${goal} stand`);
      }, true);
    },
  );

  await t.test("in a solid one, someone who stands is a wall", async () => {
    await ada.ask(({ client }) => client.visit("lounge", { at: [0, 3] }));
    await ada.isIn("lounge");
    await keyboard.down("ArrowRight");
    await ada.standsOn([3, 3]);
    await keyboard.up("ArrowRight");
    await eventually(
      () => ada.ask(({ session }) => session.me.walk.path.at(-1).slice(0, 2)),
      [3, 3],
    );
  });
});
