// Who someone is, and what follows them from one stay to the next.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { jwt, jwtSecret } from "../support/members.ts";
import { adminToken, startServer } from "../support/plaza.ts";
import { call, type Json, openRooms, personOf, Socket } from "../support/socket.ts";

const maps = [openRooms("hall", "park")];
const set = { "auth.jwt_secret": jwtSecret };

test("a person keeps their id through a leave, a restart and a crash", async () => {
  let server = await startServer({ maps, set });
  const watcher = await Socket.join(server);
  const [ada, bo] = [await Socket.join(server), await Socket.join(server, { token: jwt("bo") })];
  assert.deepEqual([watcher.you, ada.you, bo.you], [1, 2, 3]);
  async function checkIds() {
    assert.equal((await Socket.join(server, { token: jwt("bo") })).you, bo.you);
    assert.equal((await Socket.join(server, { token: ada.welcome.token })).you, ada.you);
  }

  await Promise.all([ada, bo].map((socket) => socket.leaveInSightOf(watcher)));
  await checkIds();
  for (const end of ["stop", "crash"] as const) {
    await server[end]();
    server = await startServer({ maps, set, data: server.data });
    await checkIds();
  }
  await server.stop();
});

test("the id of someone who has left is never given to a stranger", async () => {
  let server = await startServer({ maps });
  const first = await Socket.join(server);
  const bo = await Socket.join(server);
  await bo.leaveInSightOf(first);
  await server.stop();

  server = await startServer({ maps, data: server.data });
  const stranger = await Socket.join(server);
  assert.ok(stranger.you > bo.you, `${stranger.you} after ${bo.you}`);
  const ada = await Socket.join(server, { token: first.welcome.token });
  assert.equal(
    (await ada.ask({ type: "whisper", player: bo.you, text: "psst" })).code,
    "no_player",
  );
  assert.deepEqual(await stranger.all("said"), []);
  await server.stop();
});

test("the admin token is one person, and a full room still takes staff", async () => {
  const server = await startServer({ maps, set: { ...set, "limits.room_players": 1 } });
  await Socket.join(server);
  const first = await Socket.join(server, { token: adminToken });
  const reloaded = await Socket.join(server, { token: adminToken });
  assert.deepEqual([reloaded.you, await first.closed], [first.you, 4001]);
  assert.equal(await personOf(server, reloaded), "admin");

  await Socket.join(server, { token: jwt("mod", { role: "moderator" }) });
  const builder = await Socket.tryJoin(server, { token: jwt("bo", { role: "builder" }) });
  assert.equal(builder.code, "room_full");
  await server.stop();
});

test("a whisper to someone whose socket has dropped is refused until they resume", async () => {
  const server = await startServer({ maps });
  const [ada, bo] = [await Socket.join(server), await Socket.join(server)];
  const whisper = () => ada.ask({ type: "whisper", player: bo.you, text: "psst" });
  bo.ws.terminate();
  await eventually(async () => {
    const { players } = (await call(server, "GET", "/api/rooms/hall/players")).body;
    assert.equal(players.find((player: Json) => player.id === bo.you).connected, false);
  });
  assert.equal((await whisper()).code, "no_player");

  const back = await Socket.join(server, { resume: bo.welcome.resume });
  assert.equal((await whisper()).type, "said");
  assert.equal((await back.next("said")).text, "psst");
  await server.stop();
});

test("a report has the last ten lines that were heard, wherever both have gone since", async () => {
  const server = await startServer({
    maps,
    set: { "limits.chat_per_minute": 0, "chat.keep_hours": 0 },
  });
  const eve = await Socket.join(server, { name: "Eve" });
  const watcher = await Socket.join(server, { room: "park" });
  let ada = await Socket.join(server);
  const lines = Array.from({ length: 12 }, (_, index) => `line ${index}`);
  for (const text of lines) await eve.ask({ type: "say", text });
  async function checkReport(reason: string) {
    assert.equal((await ada.ask({ type: "report", player: eve.you, reason })).type, "done");
    const [report] = (await call(server, "GET", "/api/reports")).body;
    assert.deepEqual([report.reason, report.name, report.lines], [reason, "Eve", lines.slice(2)]);
  }

  await ada.ask({ type: "visit", room: "park" });
  await eve.ask({ type: "say", text: "never heard" });
  await checkReport("from another room");
  await ada.leaveInSightOf(watcher);
  ada = await Socket.join(server, { token: ada.welcome.token, room: "hall" });
  await checkReport("in a later stay");
  await eve.leaveInSightOf(ada);
  await checkReport("after she left");
  await server.stop();
});

test("someone who has left can be blocked, and the block outlasts a crash", async () => {
  let server = await startServer({ maps });
  let [ada, eve] = [await Socket.join(server), await Socket.join(server)];
  await eve.leaveInSightOf(ada);
  assert.equal((await ada.ask({ type: "block", player: eve.you, blocked: true })).type, "blocks");
  await server.crash();

  server = await startServer({ maps, data: server.data });
  ada = await Socket.join(server, { token: ada.welcome.token });
  eve = await Socket.join(server, { token: eve.welcome.token });
  assert.equal((await eve.ask({ type: "say", text: "It's me again" })).type, "said");
  assert.deepEqual(await ada.all("said"), []);
  await server.stop();
});

test("a muted guest who rejoins keeps their name and look", async () => {
  const server = await startServer({ maps });
  const admin = await Socket.join(server, { token: adminToken });
  const eve = await Socket.join(server, { name: "Eve", look: "red" });
  await admin.ask({ type: "moderate", player: eve.you, action: "mute" });
  const disguise = { token: eve.welcome.token, name: "An insult", look: "rude" };

  const secondTab = await Socket.join(server, disguise);
  await secondTab.leaveInSightOf(admin);
  for (const { self } of [secondTab, await Socket.join(server, disguise)]) {
    assert.deepEqual([self.name, self.look], ["Eve", "red"]);
  }
  await admin.now();
  assert.doesNotMatch(admin.frames.join(), /insult|rude/);
  await server.stop();
});

test("an erased guest's token is dead, and every room is told to drop their lines", async () => {
  let server = await startServer({ maps });
  const others = [await Socket.join(server), await Socket.join(server, { room: "park" })];
  const eve = await Socket.join(server, { name: "Eve" });
  const { token, resume } = eve.welcome;
  await call(server, "DELETE", `/api/people/${await personOf(server, eve)}`);

  assert.equal((await Socket.tryJoin(server, { token, resume })).code, "bad_token");
  assert.equal((await call(server, "GET", "/api/me", undefined, token)).status, 401);
  for (const other of others) {
    assert.deepEqual(await other.next("erased"), { type: "erased", player: eve.you });
  }
  await server.stop();
  server = await startServer({ maps, data: server.data });
  assert.equal((await Socket.tryJoin(server, { token })).code, "bad_token");
  await server.stop();
});

test("an erased person's reports on others stay, without the reporter", async () => {
  const server = await startServer({ maps });
  const [ada, eve] = [await Socket.join(server), await Socket.join(server, { name: "Eve" })];
  await ada.ask({ type: "report", player: eve.you, reason: "Rude" });
  await call(server, "DELETE", `/api/people/${await personOf(server, ada)}`);
  const reports = (await call(server, "GET", "/api/reports")).body;
  assert.deepEqual(
    reports.map((report: Json) => [report.name, report.reporter, report.reporter_name]),
    [["Eve", "", ""]],
  );
  await server.stop();
});

test("a malformed person's id is refused", async () => {
  const server = await startServer({ maps });
  for (const id of ["member:", "member:%00", "member:%ff"]) {
    const answers = [
      await call(server, "PUT", `/api/people/${id}/role`, { role: "builder" }),
      await call(server, "POST", `/api/people/${id}/sanctions`, { action: "ban" }),
      await call(server, "DELETE", `/api/people/${id}`),
    ];
    for (const { status } of answers) assert.equal(status, 400, id);
  }
  await server.stop();
});
