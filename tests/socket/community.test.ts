import assert from "node:assert/strict";
import { test } from "node:test";
import { jwt, jwtSecret } from "../support/members.ts";
import { folderWith, startServer } from "../support/plaza.ts";
import { call, type Json, Socket } from "../support/socket.ts";
import { area, tiledMap } from "../support/tiled.ts";

const door = (x: number, exitUrl: string) => area(x, 0, "", { exitUrl });
const rows = [".....", "....."];
const maps = [
  folderWith({
    "hall.tmj": tiledMap(rows, [
      door(0, "Cafe.tmj#front"),
      door(1, "vault.tmj#in"),
      door(2, "club.tmj"),
      door(3, "gone.tmj"),
      door(4, "booth.tmj"),
    ]),
    "cafe.tmj": tiledMap(rows, [door(4, "hall.tmj"), area(4, 0, "entry", { name: "front" })]),
    "vault.tmj": tiledMap(rows),
    "club.tmj": tiledMap(rows),
    "booth.tmj": tiledMap(rows),
  }),
];
const set = {
  "walk.speed": 100,
  "rooms.default": "hall",
  "room.access": "open",
  "rooms.Vault.room.password": "sesame",
  "rooms.club.room.access": "members",
  "rooms.booth.limits.room_players": 1,
  "auth.jwt_secret": jwtSecret,
};
const texts = async (socket: Socket) => (await socket.all("said")).map((said) => said.text);

test("a door leads to the named entry as the same player, and doesn't bounce back", async () => {
  const server = await startServer({ maps, set });
  const watcher = await Socket.join(server, { at: [4, 1] });
  const ada = await Socket.join(server, { at: [0, 1] });
  const { you } = ada;
  await ada.ask({ type: "move", to: [0, 0] });

  assert.equal((await ada.next("welcome")).room.id, "cafe");
  assert.deepEqual([ada.you, ada.arrival], [you, [4, 0]]);
  assert.deepEqual(await watcher.next("leave"), { type: "leave", player: you, reason: "door" });
  await ada.ask({ type: "stop" });
  assert.equal((await ada.all("welcome")).length, 2);
  await server.stop();
});

test("at a door to a locked, closed, missing or full room you stay and are told why", async () => {
  const server = await startServer({ maps, set });
  await Socket.join(server, { room: "booth" });
  const ada = await Socket.join(server, { at: [0, 1] });
  for (const [x, code, room] of [
    [1, "password", "vault"],
    [2, "members_only", "club"],
    [3, "no_room", "gone"],
    [4, "room_full", "booth"],
  ]) {
    await ada.ask({ type: "move", to: [x, 0] });
    const error = await ada.next("error");
    assert.deepEqual([error.code, error.room, ada.welcome.room.id], [code, room, "hall"]);
  }
  await server.stop();
});

test("through many quick visits, each room's events come after its welcome and before the next", async () => {
  const server = await startServer({ maps, set: { ...set, "limits.moves_per_second": 0 } });
  const ada = await Socket.join(server);
  const answers: Promise<Json>[] = [];
  for (let visit = 0; visit < 30; visit++) {
    answers.push(
      ada.ask({ type: "visit", room: visit % 2 ? "hall" : "cafe" }),
      ada.ask({ type: "move", to: [0, 1] }),
    );
  }
  await Promise.all(answers);
  assert.deepEqual(
    ada.events.map((event) => event.re),
    Array.from({ length: 61 }, (_, index) => index + 1),
  );
  await server.stop();
});

test("a password opens a room for the whole stay, and guesses are limited", async () => {
  const server = await startServer({ maps, set: { ...set, "limits.guesses_per_minute": 2 } });
  const [ada] = await Promise.all(
    [1, 2, 3, 4].map(() => Socket.join(server, { room: "vault", password: "sesame" })),
  );
  await ada.ask({ type: "visit", room: "hall" });
  assert.equal((await ada.ask({ type: "visit", room: "vault" })).type, "welcome");

  const codes = [];
  for (const password of [undefined, "a", "b", "sesame"]) {
    codes.push((await Socket.tryJoin(server, { room: "vault", password })).code);
  }
  assert.deepEqual(codes, ["password", "password", "password", "rate_limited"]);
  await server.stop();
});

test("a JWT gives name and role, and guests can be switched off", async () => {
  const server = await startServer({ maps, set: { ...set, "auth.guests": false } });
  const bo = await Socket.join(server, { room: "club", token: jwt("bo", { role: "builder" }) });
  assert.deepEqual(
    [bo.welcome.role, bo.welcome.players[0].name, bo.welcome.token],
    ["builder", "bo", undefined],
  );
  assert.equal((await bo.ask({ type: "profile", name: "Admin" })).code, "forbidden");

  assert.equal((await Socket.tryJoin(server)).code, "forbidden");
  assert.equal((await call(server, "GET", "/api/rooms/hall/grid", undefined, null)).status, 401);
  for (const claims of [{ exp: 1 }, { aud: "other" }, { iss: "other" }]) {
    assert.equal((await Socket.tryJoin(server, { token: jwt("bo", claims) })).code, "bad_token");
  }
  await server.stop();
});

test("whispers cross rooms, and a block outlasts both visits", async () => {
  const server = await startServer({ maps, set });
  const ada = await Socket.join(server);
  const bo = await Socket.join(server, { room: "cafe" });
  const bystander = await Socket.join(server);
  await bo.ask({ type: "whisper", player: ada.you, text: "psst" });
  assert.equal((await ada.next("said")).scope, "whisper");

  await ada.ask({ type: "block", player: bo.you, blocked: true });
  await Promise.all([ada.leaveInSightOf(bystander), bo.leave()]);
  const newAda = await Socket.join(server, { token: ada.welcome.token });
  const newBo = await Socket.join(server, { token: bo.welcome.token, room: "hall" });
  assert.deepEqual((await newAda.next("blocks")).blocked, [newBo.you]);
  await newBo.ask({ type: "whisper", player: newAda.you, text: "psst" });
  await newBo.ask({ type: "say", text: "hello" });
  assert.deepEqual([await texts(newAda), await texts(bystander)], [[], ["hello"]]);
  await server.stop();
});

test("chat arrives as typed, and is kept across a restart for as long as the host says", async () => {
  const text = '<b>"你好"</b>\n👨‍👩‍👧 \u202eمرحبا\u0000';
  let server = await startServer({ maps, set });
  assert.equal((await (await Socket.join(server)).ask({ type: "say", text })).text, text);
  for (const [hours, history] of [
    [24, [text]],
    [0, []],
    [24, []],
  ] as const) {
    await server.stop();
    server = await startServer({
      maps,
      data: server.data,
      set: { ...set, "chat.keep_hours": hours },
    });
    assert.deepEqual(
      (await Socket.join(server)).welcome.history.map((line: Json) => line.text),
      history,
    );
  }
  await server.stop();
});

test("typing inside a quiet area is seen only there", async () => {
  const library = tiledMap(rows, [{ ...area(0, 0, "quiet"), width: 2 }]);
  const server = await startServer({ maps: [folderWith({ "library.tmj": library })] });
  const [ada, inside, outside] = await Promise.all(
    [0, 1, 2].map((x) => Socket.join(server, { at: [x, 0] })),
  );
  await ada.ask({ type: "typing", active: true });
  assert.equal((await inside.next("typing")).player, ada.you);
  assert.deepEqual(await outside.all("typing"), []);
  await server.stop();
});
