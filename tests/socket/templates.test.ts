import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  arrivalIn,
  builder,
  drawnWorld,
  moderator,
  placesSeenBy,
  putPlace,
  serveDrawn,
  uploadFile,
} from "../support/drawn_world.ts";
import { eventually } from "../support/eventually.ts";
import { jwt } from "../support/members.ts";
import { type Server, startServer } from "../support/plaza.ts";
import { call, type Json, Socket, uploadRoom } from "../support/socket.ts";
import { tiledMap, tilesPng } from "../support/tiled.ts";

const open = [".....", ".....", "....."];
const rooms = { hall: open, den: open };
const [ada, bo] = [jwt("ada"), jwt("bo")];
const create = (server: Server, body: Json, token?: string) =>
  call(server, "POST", "/api/rooms", body, token);
const idsFor = async (server: Server, token: string | null) =>
  (await call(server, "GET", "/api/rooms", undefined, token)).body.map(({ id }: Json) => id);

test("a copy has its template's edits, places, files and settings, and then its own", async () => {
  const world = drawnWorld(rooms, { "rooms.den.walk.speed": 7 });
  let server = await startServer(world);
  const { address } = (await uploadFile(server, "den", tilesPng, builder)).body;
  await putPlace(server, "den/picture", { tiles: [[1, 1]], image: address });
  await call(server, "PATCH", "/api/rooms/den/tiles", { tiles: [{ at: [2, 2], blocked: true }] });
  await (await Socket.join(server, { room: "den" })).ask({ type: "say", text: "Private" });
  const made = await create(server, { template: "den" }, builder);
  assert.equal(made.status, 201);
  assert.match(made.body.id, /^den-[0-9a-f]{20}$/);
  const room = made.body.id;
  await call(server, "DELETE", "/api/rooms/den/places/picture");
  await call(server, "PATCH", `/api/rooms/${room}/tiles`, {
    tiles: [{ at: [3, 2], blocked: true }],
  });
  await server.crash();

  server = await startServer({ ...world, data: server.data });
  const { welcome } = await Socket.join(server, { room });
  assert.deepEqual([welcome.room.speed, welcome.room.edits.length, welcome.history], [7, 2, []]);
  assert.equal((await Socket.join(server, { room: "den" })).welcome.room.edits.length, 1);
  assert.equal(
    (await call(server, "GET", `/api/rooms/${room}/${address}`, undefined, null)).status,
    200,
  );
  assert.deepEqual(await idsFor(server, null), ["den", "hall"]);
  assert.equal((await create(server, { template: "den", id: room })).status, 409);
  assert.equal((await create(server, { template: "den", id: "hall" })).status, 409);
  assert.equal((await create(server, { template: "nowhere" })).status, 404);
  assert.equal((await uploadRoom(server, room)).status, 400);
  await server.stop();
});

test("a copy follows its template's map and lock, and is closed without them", async () => {
  const world = drawnWorld(rooms);
  const server = await startServer(world);
  await create(server, { template: "den", id: "copy" });
  await create(server, { template: "copy", id: "third" });
  const inside = await Socket.join(server, { room: "third" });
  writeFileSync(join(world.maps[0], "den.tmj"), tiledMap(["......."]));
  await inside.next((event) => event.room?.width === 7);

  await call(server, "PATCH", "/api/rooms/den/settings", { "room.password": "sesame" });
  await call(server, "PATCH", "/api/rooms/third/settings", { "room.access": "open" });
  assert.equal((await Socket.tryJoin(server, { room: "third" })).code, "password");
  await Socket.join(server, { room: "third", password: "sesame" });
  assert.equal((await create(server, { template: "den" }, builder)).status, 403);
  assert.match(
    (await call(server, "DELETE", "/api/rooms/copy")).body.message,
    /Remove those 1 first/,
  );

  rmSync(join(world.maps[0], "den.tmj"));
  await eventually(async () =>
    assert.match((await Socket.tryJoin(server, { room: "copy" })).message, /template that is gone/),
  );
  assert.equal((await create(server, { template: "hall", id: "den" })).status, 409);
  await server.stop();
});

test("members copy the shipped templates, and anyone those marked as one, up to a limit", async () => {
  const server = await serveDrawn(rooms, {
    "rooms.den.room.template": true,
    "limits.rooms_per_person": 2,
  });
  const guest = (await Socket.join(server)).welcome.token;
  const offered = async (token: string) =>
    (await call(server, "GET", "/api/templates", undefined, token)).body;
  assert.deepEqual(await offered(guest), [{ id: "den", name: "den" }]);
  const shipped = (await offered(ada)).filter(({ picture }: Json) => picture);
  assert.equal(shipped.length, 5);
  for (const { id, picture } of shipped) {
    assert.equal(
      (await fetch(`${server.url}/${picture}`)).headers.get("content-type"),
      "image/png",
    );
    await Socket.join(server, { room: (await create(server, { template: id })).body.id });
  }

  const statusOf = async (body: Json, token: string) => (await create(server, body, token)).status;
  for (const wish of [
    { template: "home" },
    { template: "hall" },
    { template: "den", listed: true },
    { template: "den", owner: "member:bo" },
  ]) {
    assert.equal(await statusOf(wish, guest), 403, JSON.stringify(wish));
  }
  assert.equal(await statusOf({ template: "den" }, guest), 201);
  const atOnce = await Promise.all([1, 2, 3, 4].map(() => statusOf({ template: "home" }, ada)));
  assert.deepEqual(atOnce.sort(), [201, 201, 403, 403]);
  await server.stop();
});

test("an owner builds, closes and kicks in their own room alone", async () => {
  const server = await serveDrawn(
    { ...rooms, vault: ["..@.."] },
    { "rooms.den.room.template": true, "chat.blocked_words": "darn" },
  );
  await putPlace(server, "den/safe", { tiles: [[4, 2]], requires: "key", text: "Secret" });
  await putPlace(server, "vault/inner", { tiles: [[4, 0]], entry: "inner" });
  await create(server, { template: "den", id: "mine" }, ada);
  const owner = await Socket.join(server, { token: ada, room: "mine" });
  const [guest, other] = [await Socket.join(server, { room: "mine" }), await Socket.join(server)];
  assert.deepEqual([owner.welcome.room.yours, guest.welcome.room.yours], [true, undefined]);
  assert.deepEqual(
    [await idsFor(server, ada), await idsFor(server, bo)].map((ids) => ids.includes("mine")),
    [true, false],
  );
  assert.deepEqual(
    (await call(server, "GET", "/api/players?q=ada", undefined, bo)).body.map(
      ({ room }: Json) => room,
    ),
    ["hall"],
  );

  const acts = (room: string): [string, string, Json?][] => [
    ["PATCH", `/api/rooms/${room}/tiles`, { tiles: [{ at: [3, 0], furniture: "rug" }] }],
    [
      "PUT",
      `/api/rooms/${room}/places/out`,
      { tiles: [[0, 2]], door: { room: "vault", entry: "inner" } },
    ],
    ["PATCH", `/api/rooms/${room}/settings`, { "room.name": "Mine", "room.password": "sesame" }],
  ];
  for (const [method, path, body] of acts("den"))
    assert.equal((await call(server, method, path, body, ada)).status, 403);
  for (const [method, path, body] of acts("mine")) {
    assert.equal((await call(server, method, path, body, bo)).status, 403);
    assert.ok((await call(server, method, path, body, ada)).status < 300, path);
  }
  const beyond: [string, string, Json?][] = [
    ["PATCH", "settings", { "limits.idle_rooms": 1 }],
    ["PATCH", "settings", { "room.overflow": true }],
    ["DELETE", "places/safe"],
    ["PUT", "places/safe", { tiles: [[4, 2]] }],
    ["PUT", "places/sign", { tiles: [[1, 1]], text: "Darn" }],
    ["PUT", "places/sign", { tiles: [[1, 1]], link: "files/map-0" }],
    ["GET", "players"],
  ];
  for (const [method, path, body] of beyond) {
    assert.equal(
      (await call(server, method, `/api/rooms/mine/${path}`, body, ada)).status,
      403,
      path,
    );
  }
  assert.equal((await placesSeenBy(server, "mine", ada)).safe.text, undefined);

  const moderate = (target: Socket, action: string) =>
    owner.ask({ type: "moderate", player: target.you, action });
  assert.deepEqual(
    [(await moderate(other, "kick")).code, (await moderate(guest, "ban")).code],
    ["forbidden", "forbidden"],
  );
  await moderate(guest, "kick");
  await guest.closed;
  assert.equal((await Socket.tryJoin(server, { room: "mine" })).code, "password");

  await owner.ask({ type: "move", to: [0, 2] });
  await arrivalIn(owner, "vault");
  assert.deepEqual(owner.arrival, [0, 0]);
  assert.equal((await owner.ask({ type: "visit", room: "mine" })).type, "welcome");
  assert.equal((await call(server, "DELETE", "/api/rooms/mine", undefined, ada)).status, 204);
  await arrivalIn(owner, "hall");
  await server.stop();
});

test("a muted owner writes no sign and names no room, until the mute is lifted", async () => {
  const server = await serveDrawn(rooms);
  await create(server, { template: "home", id: "mine" }, ada);
  const sanctions = "/api/people/member:ada/sanctions";
  const codes = async () =>
    [
      await call(
        server,
        "PUT",
        "/api/rooms/mine/places/sign",
        { tiles: [[2, 2]], text: "Hi" },
        ada,
      ),
      await call(server, "PATCH", "/api/rooms/mine/settings", { "room.name": "Hi" }, ada),
      await create(server, { template: "home", name: "Hi" }, ada),
    ].map(({ status, body }) => (status === 403 ? body.code : status));
  await call(server, "POST", sanctions, { action: "mute" });
  assert.deepEqual(await codes(), ["muted", "muted", "muted"]);
  await call(server, "DELETE", `${sanctions}/mute`);
  assert.deepEqual(await codes(), [201, 200, 201]);
  await server.stop();
});

test("stairs that were built in a template stay within each copy", async () => {
  const server = await serveDrawn(rooms);
  await putPlace(server, "den/top", { tiles: [[4, 2]], entry: "top" });
  const stairs = { tiles: [[1, 0]], door: { room: "den", entry: "top" } };
  assert.deepEqual((await putPlace(server, "den/stairs", stairs)).body.door, stairs.door);
  await create(server, { template: "den", id: "copy" });
  assert.deepEqual((await placesSeenBy(server, "copy", null)).stairs.door, {
    room: "copy",
    entry: "top",
  });
  await server.stop();
});

test("a temporary room ends once it has been empty, and so does that of an erased owner", async () => {
  const server = await serveDrawn(rooms, { "limits.temporary_seconds": 2 });
  await create(server, { template: "den", id: "busy", temporary: true });
  const inside = await Socket.join(server, { room: "busy" });
  await create(server, { template: "den", id: "empty", temporary: true });
  await create(server, { template: "den", id: "built" }, builder);
  await create(server, { template: "home", id: "mine" }, ada);
  for (const person of ["ada", "builder"])
    await call(server, "DELETE", `/api/people/member:${person}`);
  const remain = (...ids: string[]) =>
    eventually(async () => assert.deepEqual(await idsFor(server, moderator), ids));
  await remain("built", "busy", "den", "hall");
  await inside.leave();
  await remain("built", "den", "hall");
  await server.stop();
});

test("those for whom a room is full fill its copies, one after another", async () => {
  const server = await serveDrawn(rooms, {
    "rooms.den.limits.room_players": 3,
    "rooms.den.room.overflow": true,
    "rooms.den.room.password": "sesame",
  });
  const crowd = await Promise.all(
    Array.from({ length: 11 }, () => Socket.join(server, { room: "den", password: "sesame" })),
  );
  const sizes = new Map<string, number>();
  for (const { welcome } of crowd)
    sizes.set(welcome.room.id, (sizes.get(welcome.room.id) ?? 0) + 1);
  assert.deepEqual([...sizes.values()].sort(), [2, 3, 3, 3]);
  for (const room of sizes.keys())
    assert.equal((await Socket.tryJoin(server, { room })).code, "password");
  await server.stop();
});

test("a moderator splits those present into groups, and calls them back", async () => {
  const server = await serveDrawn(rooms);
  const teacher = await Socket.join(server, { token: moderator });
  const pupils = await Promise.all([1, 2, 3, 4].map(() => Socket.join(server)));
  const split = await call(
    server,
    "POST",
    "/api/rooms/hall/split",
    { template: "classroom", groups: 2 },
    moderator,
  );
  assert.equal(split.body.people, 4);
  await Promise.all(pupils.map((pupil) => pupil.next((event) => event.room?.home === "hall")));
  const [one, two] = split.body.rooms;
  assert.deepEqual(
    pupils.map(({ welcome }) => welcome.room.id).sort(),
    [one, one, two, two].sort(),
  );

  assert.equal(teacher.welcome.room.id, "hall");
  assert.deepEqual(
    (await call(server, "POST", "/api/rooms/hall/recall", undefined, moderator)).body,
    { people: 4 },
  );
  await Promise.all(pupils.map((pupil) => arrivalIn(pupil, "hall")));
  await server.stop();
});

test("an overflow follows all that is changed in its room", async () => {
  const set = { "rooms.den.room.overflow": true, "rooms.den.limits.room_players": 1 };
  const server = await serveDrawn(rooms, set);
  const { address } = (await uploadFile(server, "den", tilesPng, builder)).body;
  const back = { tiles: [[4, 0]], text: "The answers" };
  await putPlace(server, "den/back", back);
  await putPlace(server, "den/poster", { tiles: [[3, 0]], image: address });
  await Socket.join(server, { room: "den" });
  const late = await Socket.join(server, { room: "den" });
  const copy = late.welcome.room.id;
  assert.equal((await fetch(`${server.url}/api/rooms/${copy}/${address}`)).status, 200);
  await putPlace(server, `${copy}/own`, { tiles: [[2, 2]], text: "Only here" });
  await call(server, "DELETE", `/api/rooms/${copy}/places/poster`);

  await call(server, "PATCH", "/api/rooms/den/settings", {
    "chat.blocked_words": "first",
    "walk.speed": 50,
  });
  await late.next((event) => event.type === "welcome" && event.room.speed === 50);
  await call(server, "PATCH", `/api/rooms/${copy}/settings`, { "room.name": "Annex" });
  await putPlace(server, "den/back", { ...back, requires: "staff" });
  await late.next((event) => event.type === "place" && event.place?.locked);
  await call(server, "PATCH", "/api/rooms/den/settings", { "chat.blocked_words": "spoiler" });
  await call(server, "PATCH", "/api/rooms/den/tiles", { tiles: [{ at: [1, 1], blocked: true }] });
  await late.next((event) => event.type === "welcome" && event.room.edits.length === 1);
  assert.equal((await late.ask({ type: "say", text: "spoiler" })).type, "error");
  const seen = await placesSeenBy(server, copy, null);
  assert.deepEqual(
    [seen.back.text, seen.poster, seen.own.text],
    [undefined, undefined, "Only here"],
  );
  assert.equal(late.welcome.room.name, "Annex");
  assert.equal((await create(server, { template: copy })).status, 400);
  await server.stop();
});

test("an owner can't take the id that a door waits for, or change a room without end", async () => {
  const server = await serveDrawn(rooms);
  const door = await putPlace(server, "hall/later", { tiles: [[4, 0]], door: { room: "ATTIC" } });
  assert.deepEqual(door.body.door, {});
  assert.equal((await create(server, { template: "floor", id: "attic" }, ada)).body.code, "exists");

  const { id } = (await create(server, { template: "floor" }, ada)).body;
  let answer: Json;
  for (let i = 0; i < 2000 && answer?.status !== 429; i++) {
    answer = await call(server, "DELETE", `/api/rooms/${id}/places/none`, undefined, ada);
    if (i === 0) await putPlace(server, `${id}/sign`, { tiles: [[2, 2]] }, ada);
  }
  assert.equal(answer.status, 429);
  const log = (await call(server, "GET", "/api/audit")).body;
  assert.equal(log.filter(({ action }: Json) => action === "place").length, 1);
  await server.stop();
});

test("the list of rooms can be narrowed to one's own, the unlisted, or a room's groups", async () => {
  const server = await serveDrawn(rooms);
  await create(server, { template: "floor", id: "own" }, ada);
  const groups = { template: "floor", groups: 2 };
  const split = (await call(server, "POST", "/api/rooms/hall/split", groups, moderator)).body;
  const found = async (query: string, token: string) => {
    const { body } = await call(server, "GET", `/api/rooms?${query}`, undefined, token);
    return body.code ?? body.map(({ id }: Json) => id);
  };
  assert.deepEqual(await found("yours=true", ada), ["own"]);
  assert.deepEqual(await found("listed=true", moderator), ["den", "hall"]);
  assert.deepEqual(await found("listed=false", bo), []);
  assert.deepEqual(await found("home=HALL", moderator), split.rooms.sort());
  assert.equal(await found("listed=maybe", ada), "bad_message");
  await server.stop();
});
