import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { follow } from "@plaza/sdk";
import { fakeServer, standing, welcome } from "./fake_server.ts";

const ownWalk = { type: "walk", player: 7, start: 0, path: [[3, 4, 0]], cost: 0 };
const gone = [
  { type: "unfollowed", reason: "gone" },
  { type: "leave", player: 8, reason: "left" },
];

async function following(t: TestContext) {
  const server = fakeServer(t);
  const client = await server.join();
  const endings: string[] = [];
  const waits: (string | undefined)[] = [];
  const stop = follow(client, 8, (reason) => endings.push(reason), {
    waiting: (room) => waits.push(room),
  });
  server.socket().answer(ownWalk);
  await server.time.tickAsync(0);
  const asked = () => server.socket().requests.map(({ type }) => type);
  return { ...server, client, endings, waits, stop, asked };
}

test("following is one request, and ends with unfollowed", async (t) => {
  const { socket, time, endings, stop, asked } = await following(t);
  socket().tell({ ...ownWalk, player: 8 }, { type: "leave", player: 8, reason: "door" });
  socket().tell({ type: "unfollowed", reason: "no_path" });
  await time.tickAsync(0);
  stop();
  assert.deepEqual([asked(), endings], [["join", "follow"], ["no_path"]]);
});

test("began is called once, and not if the first request is refused", async (t) => {
  const { client, socket, time } = await following(t);
  const began = t.mock.fn();
  follow(client, 9, undefined, { began });
  socket().answer(noPlayer);
  await time.tickAsync(0);
  assert.equal(began.mock.callCount(), 0);
  follow(client, 9, undefined, { began });
  socket().answer(ownWalk);
  socket().tell(...keptOut);
  await time.tickAsync(2000);
  socket().answer(ownWalk);
  await time.tickAsync(0);
  assert.equal(began.mock.callCount(), 1);
});

test("following another ends the first following only", async (t) => {
  const { client, socket, time, endings, asked } = await following(t);
  const ended = t.mock.fn();
  const stop = follow(client, 9, ended);
  socket().tell({ type: "unfollowed", reason: "moved" });
  socket().answer(ownWalk);
  await time.tickAsync(0);
  assert.deepEqual([endings, ended.mock.callCount()], [["moved"], 0]);
  stop();
  assert.equal(asked().at(-1), "stop");
});

test("following outlasts the other's reload, but not a long absence", async (t) => {
  const { socket, time, endings, asked } = await following(t);
  socket().tell(...gone);
  await time.tickAsync(5000);
  socket().tell({ type: "enter", player: standing(8, "Bo", 9, 9) });
  socket().answer(ownWalk);
  await time.tickAsync(60_000);
  assert.deepEqual([asked(), endings], [["join", "follow", "follow"], []]);
  socket().tell(...gone);
  await time.tickAsync(15_000);
  assert.deepEqual(endings, ["gone"]);
});

test("following outlasts a restart from which the other comes back later", async (t) => {
  const { client, socket, nextSocket, time, asked } = await following(t);
  socket().fire("close", { code: 1012 });
  (await nextSocket()).admit(welcome({ players: [standing(7, "Ada", 3, 4)] }));
  socket().answer({ type: "error", code: "no_player", message: "" });
  await time.tickAsync(1000);
  socket().tell({ type: "enter", player: standing(8, "Bo", 1, 1) });
  assert.deepEqual(asked(), ["join", "follow", "follow"]);
  socket().tell(...gone);
  await time.tickAsync(10);
  client.leave();
  assert.equal(time.countTimers(), 0);
});

const noPlayer = { type: "error", code: "no_player", message: "" };
const inAttic = welcome({}, "attic");
const keptOut = [
  { type: "error", code: "room_full", message: "", room: "attic" },
  { type: "unfollowed", reason: "no_path" },
];

async function waiting(t: TestContext) {
  const scene = await following(t);
  scene.socket().tell({ type: "leave", player: 8, reason: "door" }, ...keptOut);
  await scene.time.tickAsync(0);
  return scene;
}

test("following tries a full room every 2 s, until it is let in", async (t) => {
  const { socket, time, endings, waits, asked } = await waiting(t);
  await time.tickAsync(1999);
  assert.deepEqual(asked(), ["join", "follow"]);
  await time.tickAsync(1);
  for (const refusal of [{ ...noPlayer, code: "rate_limited" }, noPlayer]) {
    socket().answer(refusal);
    await time.tickAsync(2000);
  }
  socket().answer(ownWalk);
  socket().tell(...keptOut);
  await time.tickAsync(2000);
  socket().answer(ownWalk);
  socket().tell(inAttic);
  await time.tickAsync(10_000);
  assert.deepEqual([asked().length, endings, waits], [6, [], ["attic", undefined]]);
});

test("the wait at a full room ends with a walk, a change of room, or a stop", async (t) => {
  for (const event of [{ ...ownWalk, re: 99 }, inAttic, undefined]) {
    await t.test(event?.type ?? "stop", async (t) => {
      const { socket, time, endings, waits, stop, asked } = await waiting(t);
      if (event) socket().tell(event);
      else stop();
      await time.tickAsync(10_000);
      assert.deepEqual([asked(), endings], [["join", "follow"], ["moved"]]);
      assert.deepEqual(waits, ["attic", undefined]);
    });
  }
});

test("the wait at a full room ends when a way opens in our own", async (t) => {
  const { socket, time, endings, waits } = await following(t);
  socket().tell(...keptOut);
  await time.tickAsync(2000);
  socket().answer(ownWalk);
  await time.tickAsync(0);
  assert.deepEqual([endings, waits], [[], ["attic", undefined]]);
});

test("the wait at a full room ends when the other stays away", async (t) => {
  const { socket, time, endings } = await waiting(t);
  for (let tries = 0; tries < 8; tries++) {
    await time.tickAsync(2000);
    assert.deepEqual(endings, []);
    socket().answer(noPlayer);
  }
  await time.tickAsync(0);
  assert.deepEqual(endings, ["no_player"]);
});
