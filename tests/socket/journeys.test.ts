import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrivalIn,
  endOf,
  link,
  moderator,
  putPlace,
  serveDrawn,
  walkOf,
} from "../support/drawn_world.ts";
import { jwt } from "../support/members.ts";
import type { Server, ServerOptions } from "../support/plaza.ts";
import { call, type Json, openGround, Socket } from "../support/socket.ts";

const line = [".........."];

/** From the hall to the attic, the way by the long room costs 12, and that by the club 4. */
async function serveHouse(set: ServerOptions["set"] = {}) {
  const server = await serveDrawn({ hall: line, long: line, club: line, attic: line }, set);
  await link(server, "hall", [1, 0], "long", [0, 0]);
  await link(server, "long", [9, 0], "attic", [2, 0]);
  await link(server, "hall", [2, 0], "club", [0, 0]);
  await link(server, "club", [1, 0], "attic", [3, 0]);
  return server;
}

async function way(server: Server, token: string | null, query = "from=0,0&to=4,0&room=attic") {
  const { body } = await call(server, "GET", `/api/rooms/hall/path?${query}`, undefined, token);
  return body.code ?? [body.cost, ...body.legs.map(({ room }: Json) => room)];
}

const roomsSeenBy = (socket: Socket) =>
  socket.events.filter(({ type }) => type === "welcome").map(({ room }) => room.id);

test("the path route gives the cheapest way by what the caller may enter", async () => {
  const server = await serveHouse({ "rooms.club.room.access": "members" });
  const { body } = await call(server, "GET", "/api/rooms/hall/path?from=0,0&to=4,0&room=attic");
  assert.deepEqual(body, {
    cost: 4,
    legs: [
      {
        room: "hall",
        path: [
          [0, 0],
          [1, 0],
          [2, 0],
        ],
      },
      {
        room: "club",
        path: [
          [0, 0],
          [1, 0],
        ],
      },
      {
        room: "attic",
        path: [
          [3, 0],
          [4, 0],
        ],
      },
    ],
  });
  assert.deepEqual(await way(server, null), [12, "hall", "long", "attic"]);
  assert.equal(await way(server, null, "from=0,0&to=0,0&room=club"), "members_only");
  assert.equal(await way(server, null, "from=0,0&to=x"), "bad_message");
  assert.equal(await way(server, null, "from=0,0&to=10,0"), "out_of_bounds");

  await call(server, "PATCH", "/api/rooms/long/tiles", { tiles: [{ at: [5, 0], cost: 3 }] });
  assert.deepEqual(await way(server, null), [14, "hall", "long", "attic"]);
  await putPlace(server, "long/gate", { tiles: [[4, 0]], requires: "key" });
  assert.equal(await way(server, null), "no_path");
  await putPlace(server, "hall/secret", { tiles: [[3, 0]], door: { room: "attic" }, hidden: true });
  assert.equal(await way(server, null), "no_path");

  await link(server, "hall", [0, 0], "hall", [9, 0]);
  assert.deepEqual(await way(server, null, "from=0,0&to=8,0"), [8, "hall"]);
  assert.deepEqual(await way(server, null, "from=0,0&to=8,0&room=hall"), [1, "hall", "hall"]);
  await server.stop();
});

test("a move with a room leads through doors, and is planned again when they change", async () => {
  const server = await serveHouse({ "rooms.hall.walk.speed": 0.5 });
  const [ada, bo] = [await Socket.join(server), await Socket.join(server, { room: "club" })];
  assert.equal((await bo.ask({ type: "move", room: "hall", to: [0, 0] })).code, "no_path");
  assert.equal((await bo.ask({ type: "move", room: "cellar", to: [0, 0] })).code, "no_room");
  assert.deepEqual(endOf(await ada.ask({ type: "move", room: "attic", to: [9, 0] })), [2, 0]);
  await call(server, "PATCH", "/api/rooms/club/settings", { "room.access": "members" });
  await arrivalIn(ada, "attic");
  await walkOf(ada, [9, 0]);
  assert.deepEqual(roomsSeenBy(ada), ["hall", "long", "attic"]);
  assert.deepEqual(ada.events.filter((event) => event.re === 2).length, 1);
  await server.stop();
});

test("a door that doesn't open is told, and the way leads round it", async () => {
  const server = await serveHouse({ "rooms.club.limits.room_players": 1 });
  await Socket.join(server, { room: "club" });
  const ada = await Socket.join(server);
  await ada.ask({ type: "move", room: "attic", to: [9, 0] });
  assert.equal((await ada.next("error")).code, "room_full");
  await arrivalIn(ada, "attic");
  await server.stop();
});

test("a follower goes after their leader through doors, until either ends it", async () => {
  const server = await serveHouse();
  const [ada, bo] = [await Socket.join(server, { at: [5, 0] }), await Socket.join(server)];
  const follow = () => bo.ask({ type: "follow", player: ada.you });
  assert.deepEqual(endOf(await follow()), [4, 0]);
  await ada.ask({ type: "move", room: "attic", to: [9, 0] });
  await arrivalIn(bo, "attic");
  await walkOf(bo, [8, 0]);

  await bo.ask({ type: "stop" });
  assert.equal((await bo.next("unfollowed")).reason, "moved");
  await follow();
  await ada.ask({ type: "block", player: bo.you, blocked: true });
  assert.equal((await bo.next("unfollowed")).reason, "gone");
  assert.equal((await follow()).code, "no_player");
  await bo.ask({ type: "visit", room: "hall" });
  assert.equal((await follow()).code, "no_player");

  await ada.ask({ type: "block", player: bo.you, blocked: false });
  assert.equal((await follow()).type, "walk");
  await arrivalIn(bo, "attic");
  await call(server, "PATCH", "/api/me", { findable: false }, ada.welcome.resume);
  assert.equal((await bo.next("unfollowed")).reason, "gone");
  await server.stop();
});

test("following tells nothing of a room that one may not enter", async () => {
  const server = await serveHouse({ "rooms.club.room.requires": "key" });
  const [mo, bo] = [
    await Socket.join(server, { token: moderator, room: "club" }),
    await Socket.join(server),
  ];
  const { re, ...hidden } = await bo.ask({ type: "follow", player: mo.you });
  const { re: next, ...absent } = await bo.ask({ type: "follow", player: 999_999 });
  assert.deepEqual([hidden, re + 1], [absent, next]);
  await server.stop();
});

test("a journey to a door ends beyond it, and one to a full room in its overflow", async () => {
  const server = await serveHouse({
    "rooms.attic.room.overflow": true,
    "rooms.attic.limits.room_players": 1,
  });
  await link(server, "club", [0, 0], "hall", [0, 0]);
  await link(server, "attic", [9, 0], "hall", [0, 0]);
  const ada = await Socket.join(server);
  await ada.ask({ type: "move", room: "hall", to: [2, 0] });
  const { now } = await arrivalIn(ada, "club");
  await ada.waitUntil(now + 400);
  assert.deepEqual(roomsSeenBy(ada), ["hall", "club"]);

  await Socket.join(server, { room: "attic" });
  await ada.ask({ type: "move", room: "attic", to: [7, 0] });
  await walkOf(ada, [7, 0]);
  assert.match(roomsSeenBy(ada).slice(2).join(), /^attic-\w+$/);
  await server.stop();
});

test("a traveller who is shown out of a place goes round it", async () => {
  const wide = Array(3).fill("............");
  const server = await serveDrawn({ hall: wide, attic: line }, { "walk.speed": 10 });
  await link(server, "hall", [11, 0], "attic", [0, 0]);
  await putPlace(server, "hall/gate", { tiles: [[1, 0, 9, 2]], requires: "key" });
  const ada = await Socket.join(server, { token: jwt("ada") });
  const setTags = (...tags: string[]) =>
    call(server, "PUT", "/api/people/member:ada/tags", { tags });
  await setTags("key");
  const { start } = await ada.ask({ type: "move", room: "attic", to: [5, 0] });
  await ada.waitUntil(start + 200);
  await setTags();
  await arrivalIn(ada, "attic");
  await walkOf(ada, [5, 0]);
  await server.stop();
});

test("a follower takes the stairs too", async () => {
  const server = await serveDrawn({ tower: ["....@....", "....@...."] });
  await link(server, "tower", [3, 0], "tower", [5, 0]);
  const [ada, bo] = [await Socket.join(server), await Socket.join(server)];
  await bo.ask({ type: "follow", player: ada.you });
  await ada.ask({ type: "move", room: "tower", to: [8, 1] });
  await bo.next(
    (event) => event.type === "walk" && event.player === bo.you && endOf(event)[0] >= 7,
  );
  await server.stop();
});

test("the password of the whole server is typed once, and a room's own is still asked for", async () => {
  const server = await serveHouse({ "room.password": "sesame", "rooms.club.room.password": "own" });
  const ada = await Socket.join(server, { password: "sesame" });
  await ada.ask({ type: "move", room: "attic", to: [4, 0] });
  await arrivalIn(ada, "attic");
  assert.deepEqual(roomsSeenBy(ada), ["hall", "long", "attic"]);
  assert.equal((await ada.ask({ type: "visit", room: "club" })).code, "password");

  const groups = { template: "classroom", groups: 2 };
  const { body } = await call(server, "POST", "/api/rooms/attic/split", groups, moderator);
  await arrivalIn(ada, body.rooms[0]);
  await server.stop();
});

test("a follower goes after their leader into an overflow", async () => {
  const server = await serveHouse({
    "rooms.long.room.overflow": true,
    "rooms.long.limits.room_players": 2,
  });
  const first = await Socket.join(server, { room: "long" });
  await Socket.join(server, { room: "long" });
  const [ada, bo] = [await Socket.join(server, { room: "long" }), await Socket.join(server)];
  await first.ask({ type: "visit", room: "attic" });
  await bo.ask({ type: "follow", player: ada.you });
  await arrivalIn(bo, ada.welcome.room.id);
  await server.stop();
});

test("a follower who changes rooms by other means is told that it has ended", async () => {
  const server = await serveHouse();
  const [ada, bo] = [await Socket.join(server), await Socket.join(server)];
  await bo.ask({ type: "follow", player: ada.you });
  await bo.ask({ type: "visit", room: "attic" });
  assert.equal((await bo.next("unfollowed")).reason, "moved");
  await server.stop();
});

test("a door in a full place is passed over for another", async () => {
  const server = await serveHouse();
  await putPlace(server, "hall/booth", { tiles: [[2, 0, 2, 1]], capacity: 1 });
  await Socket.join(server, { at: [3, 0] });
  const ada = await Socket.join(server);
  await ada.ask({ type: "move", room: "attic", to: [4, 0] });
  await arrivalIn(ada, "attic");
  assert.deepEqual(roomsSeenBy(ada), ["hall", "long", "attic"]);
  await server.stop();
});

test("a route to a closed room doesn't give its title", async () => {
  const set = { "rooms.club.room.access": "members", "rooms.club.room.name": "Secret" };
  const server = await serveHouse(set);
  const path = "/api/rooms/hall/path?from=0,0&to=4,0&room=club";
  const { body } = await call(server, "GET", path, undefined, null);
  assert.equal(body.code, "members_only");
  assert.doesNotMatch(JSON.stringify(body), /Secret/);
  await server.stop();
});

test("a route that takes many turns to price is still the cheapest", async () => {
  const side = 200;
  const server = await serveDrawn({ hall: line, maze: openGround(side, side), attic: line });
  await link(server, "hall", [1, 0], "maze", [0, 0]);
  // Pricing each landing crosses the whole room, for the way out in its far corner.
  for (let stair = 0; stair < 12; stair++) {
    await link(server, "maze", [15 * stair + 1, 0], "maze", [15 * stair + 15, 0]);
  }
  await putPlace(server, "maze/far", { tiles: [[0, side - 1, side, 1]], door: { room: "hall" } });
  await link(server, "maze", [181, 0], "attic", [3, 0]);
  assert.deepEqual(await way(server, null), [15, "hall", ...Array(13).fill("maze"), "attic"]);
});
