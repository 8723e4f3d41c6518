import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { jwt, jwtSecret } from "../support/members.ts";
import { folderWith, mapOf, startServer } from "../support/plaza.ts";
import { call, openGround, Socket, serveRows } from "../support/socket.ts";

const ground = openGround(9, 9);

test("a lost socket resumes as the same player, and nobody else notices", async () => {
  const server = await serveRows(ground);
  const watcher = await Socket.join(server);
  const ada = await Socket.join(server);
  const walk = await ada.ask({ type: "move", to: [0, 0] });
  ada.ws.terminate();

  const again = await Socket.join(server, { name: "Other", resume: ada.welcome.resume });
  assert.equal(again.you, ada.you);
  assert.deepEqual(again.welcome.players[1], {
    id: ada.you,
    name: "Ada",
    walk: { start: walk.start, path: walk.path },
  });

  const third = await Socket.join(server, { resume: again.welcome.resume });
  assert.equal(third.you, ada.you);
  assert.equal(await again.closed, 4001);
  assert.equal((await watcher.all("enter")).length, 1);
  assert.deepEqual(await watcher.all("leave"), []);
  await server.stop();
});

test("a goodbye leaves at once; a loss after resume.seconds; then the secret joins afresh", async () => {
  const server = await serveRows(ground, { set: { "resume.seconds": 0.2 } });
  const watcher = await Socket.join(server);
  const [ada, bo] = [await Socket.join(server), await Socket.join(server)];
  await ada.leave();
  assert.deepEqual(await watcher.next("leave"), { type: "leave", player: ada.you, reason: "left" });
  bo.ws.close(1001);
  assert.deepEqual(await watcher.next("leave"), {
    type: "leave",
    player: bo.you,
    reason: "timeout",
  });

  for (const resume of [ada.welcome.resume, bo.welcome.resume, "forged"]) {
    assert.ok((await Socket.join(server, { resume })).you > bo.you);
  }
  await server.stop();
});

test("pings keep a quiet socket, and a dead one goes", async () => {
  const server = await serveRows(ground, {
    set: { "limits.silence_seconds": 2, "resume.seconds": 0 },
  });
  const quiet = await Socket.join(server);
  const dead = await Socket.join(server, {}, { autoPong: false });
  assert.equal((await quiet.next("leave")).player, dead.you);
  await once(quiet.ws, "ping");
  assert.equal((await quiet.ask({ type: "ping" })).type, "pong");
  await server.stop();
});

test("a guest's token brings back the same person in the same place, and never a twin", async () => {
  const maps = [folderWith({ "a.map": mapOf(ground), "b.map": mapOf(ground) })];
  let server = await startServer({ maps });
  const first = await Socket.join(server, { room: "b", at: [7, 1], look: "red" });
  const { token } = first.welcome;

  const tabs = [await Socket.join(server, { token }), await Socket.join(server, { token })];
  assert.deepEqual(
    tabs.map((tab) => [tab.you, tab.welcome.players.length]),
    Array(2).fill([first.you, 1]),
  );
  assert.equal(await first.closed, 4001);

  await server.stop();
  server = await startServer({ maps, data: server.data });
  const nextWeek = await Socket.join(server, { token, name: undefined });
  assert.equal(nextWeek.welcome.room.id, "b");
  assert.deepEqual(nextWeek.arrival, [7, 1]);
  assert.deepEqual(
    [nextWeek.welcome.players[0].name, nextWeek.welcome.players[0].look],
    ["Ada", "red"],
  );
  assert.equal((await Socket.tryJoin(server, { token: `${token}x` })).code, "bad_token");
  await server.stop();
});

test("after SIGTERM and a restart, players resume where they stood", async () => {
  const maps = [folderWith({ "room.map": mapOf(ground) })];
  let server = await startServer({ maps, set: { "walk.speed": 1000 } });
  const ada = await Socket.join(server);
  const deaf = await Socket.join(server);
  const walk = await ada.ask({ type: "move", to: [8, 8] });
  await ada.waitUntil(walk.start + walk.path.at(-1)[2]);
  // It will never answer the close, and must not hold the server up.
  deaf.ws.pause();
  await server.stop();
  assert.equal(await ada.closed, 1012);
  deaf.ws.terminate();

  server = await startServer({ maps, data: server.data });
  const newcomer = await Socket.join(server);
  const again = await Socket.join(server, { resume: ada.welcome.resume });
  assert.deepEqual([again.you, again.arrival], [ada.you, [8, 8]]);
  assert.ok(newcomer.you > deaf.you);
  assert.equal((await call(server, "GET", "/api/rooms")).body[0].players, 2);
  await server.stop();
});

test("a member resumes after a restart with their role, though their JWT has expired", async () => {
  const options = {
    maps: [folderWith({ "room.map": mapOf(ground) })],
    set: { "auth.jwt_secret": jwtSecret },
  };
  let server = await startServer(options);
  const bo = await Socket.join(server, { token: jwt("bo", { role: "moderator" }) });
  await server.stop();

  server = await startServer({ ...options, data: server.data });
  const token = jwt("bo", { exp: 1 });
  const again = await Socket.join(server, { token, resume: bo.welcome.resume });
  assert.deepEqual([again.you, again.welcome.role], [bo.you, "moderator"]);
  assert.equal((await again.ask({ type: "profile", name: "Admin" })).code, "forbidden");
  await again.leaveInSightOf(await Socket.join(server));
  assert.equal(
    (await Socket.tryJoin(server, { token, resume: bo.welcome.resume })).code,
    "bad_token",
  );
  await server.stop();
});

test("one address can't fill a room with players who might resume", async () => {
  const server = await serveRows(ground, { set: { "limits.connections_per_address": 3 } });
  const watcher = await Socket.join(server, {}, { localAddress: "127.0.0.2" });
  const lost = [];
  for (let i = 0; i < 4; i++) {
    const socket = await Socket.join(server);
    lost.push(socket.you);
    socket.ws.close(1001);
    await socket.closed;
  }
  assert.equal((await watcher.next("leave")).player, lost[0]);
  await server.stop();
});
