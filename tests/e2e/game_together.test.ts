// A desktop and a phone in the shipped town. The phone has a slow network and a wrong clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrivalOf, type Client, positionAt, type Tile } from "@plaza/sdk";
import { phone } from "../support/browser.ts";
import { startSlowProxy } from "../support/slow_proxy.ts";
import { eventually, next, startGame, type Visitor } from "../support/visitor.ts";

const options = { set: { "walk.speed": 1 } };

const anHourOff = `{
  const [wall, monotonic] = [Date.now, performance.now.bind(performance)];
  globalThis.trueNow = wall;
  Date.now = () => wall() + 3600_000;
  performance.now = () => monotonic() + 3600_000;
}`;

interface Sample {
  time: number;
  player: number;
  x: number;
  y: number;
}

declare const trueNow: (() => number) | undefined;
declare const samples: Sample[];

/**
 * Notes where each frame puts each walker, in the map's pixels, by the page's own idea of the
 * server's clock. That is checked apart, since a busy machine can put it off for a while.
 */
function record(visitor: Visitor): Promise<void> {
  return visitor.ask(({ stage, client }) => {
    const people = stage.room?.people;
    if (!people) throw new Error("No room is shown.");
    const show = people.show.bind(people);
    Object.assign(globalThis, { samples: [] });
    people.show = (...given) => {
      const [, , time] = given;
      show(...given);
      for (const player of client.room.players.keys()) {
        const { x = 0, y = 0, state } = people.avatarOf(player) ?? {};
        if (state?.startsWith("walk")) samples.push({ time, player, x, y });
      }
    };
  });
}

/** The median distance, in tiles, between a page's frames and the walk as the server sent it. */
async function errorInMidWalk(visitor: Visitor, witness: Client, player: number): Promise<number> {
  const walk = witness.room.players.get(player)?.walk ?? assert.fail("Not in the room.");
  const frames = (await visitor.ask(() => samples)).filter(
    (s) => s.player === player && s.time > walk.start + 1000 && s.time < arrivalOf(walk),
  );
  assert.ok(frames.length > 0, "No frame showed the walk.");
  const errors = frames.map(({ time, x, y }) => {
    const truth = positionAt(walk, time);
    const origin = (witness.room.height * 128) / 2;
    const [across, down] = [(x - origin) / 64, (y - 32) / 32];
    return Math.hypot((down + across) / 2 - truth.x, (down - across) / 2 - truth.y);
  });
  return errors.sort((a, b) => a - b)[errors.length >> 1] ?? Infinity;
}

test("a desktop and a phone agree in mid-walk, at rest and after a lost connection", async (t) => {
  const game = await startGame(t, options);
  const proxy = await startSlowProxy(game.port, 100);
  t.after(() => proxy.close());
  const witness = await game.bot("Witness", { at: [13, 11] });
  const small = { reducedMotion: "reduce", viewport: { width: 640, height: 440 } } as const;
  const [ada, bo] = await Promise.all([
    game.visit("Ada", "square", [12, 12], small),
    game.open(`${proxy.url}/?room=square&at=13,13`, { ...phone, reducedMotion: "reduce" }, (page) =>
      page.addInitScript(anHourOff),
    ),
  ]);
  await bo.introduce("Bo");
  await bo.isIn("square");
  const [adaId, boId] = [await ada.id(), await bo.id()];

  async function bothShow(adaAt: Tile, boAt: Tile): Promise<void> {
    for (const visitor of [ada, bo]) {
      await visitor.standsOn(adaAt, adaId);
      await visitor.standsOn(boAt, boId);
    }
  }

  await t.test("each knows the server's clock to 40 ms, with 200 ms of delay too", async () => {
    assert.ok((await bo.ask(() => Date.now())) - Date.now() > 3_000_000);
    for (const visitor of [ada, bo]) {
      const error = () =>
        visitor.ask(
          ({ client }) => client.now() - (typeof trueNow === "undefined" ? Date.now : trueNow)(),
        );
      await eventually(async () => Math.abs(await error()) < 40, true);
    }
  });

  await t.test("the phone's canvas has all of its pixels", async () => {
    const size = await bo.page
      .locator(".world canvas")
      .evaluate((c: HTMLCanvasElement) => [c.width, c.height]);
    assert.deepEqual(size, [750, 1334]);
  });

  await t.test("a click and a tap", async () => {
    await bothShow([12, 12], [13, 13]);
    await Promise.all([record(ada), record(bo)]);
    await Promise.all([ada.click([14, 16]), bo.tap([16, 14])]);
    await bothShow([14, 16], [16, 14]);
    for (const visitor of [ada, bo]) {
      for (const player of [adaId, boId]) {
        const error = await errorInMidWalk(visitor, witness, player);
        assert.ok(error < 0.07, `${error} tiles off`);
      }
    }
  });

  await t.test("the phone drops out, and misses a walk", async () => {
    const seen: string[] = [];
    for (const type of ["enter", "leave"] as const) witness.on(type, () => seen.push(type));
    proxy.cut();
    await bo.sees("Reconnecting…");
    await Promise.all([next(witness, "walk"), ada.click([14, 15])]);
    await bo.tap([16, 13]);
    await bo.isTold("There is no connection");
    proxy.mend();
    await bo.ask(({ client }) => client.checkConnection());
    await bo.page.getByText("Reconnecting…").waitFor({ state: "hidden" });
    assert.equal(await bo.page.getByText("There is no connection").count(), 0);
    await bothShow([14, 15], [16, 14]);
    await bo.tap([16, 13]);
    await bothShow([14, 15], [16, 13]);
    assert.deepEqual([await bo.id(), seen], [boId, []]);
  });

  await t.test("the fountain plays, unless less motion is asked for", async () => {
    await eventually(() => ada.framesDrawnOf(120), 0);
    await ada.page.emulateMedia({ reducedMotion: "no-preference" });
    const before = await ada.ask(({ stage }) => stage.framesDrawn);
    await eventually(
      async () => (await ada.ask(({ stage }) => stage.framesDrawn)) > before + 2,
      true,
    );
  });
});
