import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { jwt, jwtSecret } from "../support/members.ts";
import { adminToken, folderWith, mapOf, type Server, startServer } from "../support/plaza.ts";
import { call, type Json, openGround, personOf, Socket } from "../support/socket.ts";
import { tiledMap, tilesPng } from "../support/tiled.ts";

const maps = [folderWith({ "room.map": mapOf(openGround(5, 5)) })];
const set = { "auth.jwt_secret": jwtSecret };
const moderator = (server: Server, name = "mod") =>
  Socket.join(server, { token: jwt(name, { role: "moderator" }) });
const get = async (server: Server, path: string) => (await call(server, "GET", path)).body;

test("a mute silences with its reason until it ends, and a kick removes; both are audited", async () => {
  const server = await startServer({ maps, set });
  const [mod, ada] = [await moderator(server), await Socket.join(server)];
  await mod.ask({ type: "moderate", player: ada.you, action: "mute", reason: "Shouting" });
  assert.deepEqual(await ada.next("sanction"), {
    type: "sanction",
    action: "mute",
    reason: "Shouting",
  });
  assert.match(
    (await ada.ask({ type: "whisper", player: mod.you, text: "hi" })).message,
    /Shouting/,
  );

  await mod.ask({ type: "moderate", player: ada.you, action: "mute", seconds: 1 });
  const { until } = await ada.next("sanction");
  await ada.waitUntil(until);
  assert.equal((await ada.ask({ type: "say", text: "sorry" })).type, "said");

  const peer = await moderator(server, "peer");
  assert.equal(
    (await mod.ask({ type: "moderate", player: peer.you, action: "kick" })).code,
    "forbidden",
  );
  await mod.ask({ type: "moderate", player: ada.you, action: "kick", reason: "Enough" });
  assert.equal((await ada.next("sanction")).reason, "Enough");
  assert.equal(await ada.closed, 4003);
  assert.equal((await mod.next("leave")).reason, "removed");
  const acts = (await get(server, "/api/audit")).map(
    (act: Json) => `${act.actor_name} ${act.action} ${act.target_name}`,
  );
  assert.deepEqual(acts, ["mod kick Ada", "mod mute Ada", "mod mute Ada"]);
  await server.stop();
});

test("a ban outlasts a restart and a resume, and by address a fresh guest too", async () => {
  let server = await startServer({ maps, set });
  const [mod, ada] = [await moderator(server), await Socket.join(server)];
  const person = await personOf(server, ada);
  await mod.ask({
    type: "moderate",
    player: ada.you,
    action: "ban",
    reason: "Spam",
    by_address: true,
  });
  assert.equal(await ada.closed, 4003);
  await server.stop();

  server = await startServer({ maps, set, data: server.data });
  const elsewhere = { localAddress: "127.0.0.2" };
  const { token, resume } = ada.welcome;
  const error = await Socket.tryJoin(server, { token }, elsewhere);
  assert.deepEqual([error.code, error.message], ["banned", "You are banned for good: Spam"]);
  assert.equal((await Socket.tryJoin(server, { resume }, elsewhere)).code, "banned");
  assert.equal((await Socket.tryJoin(server)).code, "banned");
  await Socket.join(server, {}, elsewhere);
  await moderator(server);

  await call(
    server,
    "POST",
    "/api/people/member:boss/sanctions",
    { action: "ban" },
    jwt("mod", { role: "moderator" }),
  );
  await Socket.join(server, { token: jwt("boss", { role: "admin" }) });

  await call(server, "DELETE", `/api/people/${person}/sanctions/ban`);
  await Socket.join(server, { token });
  await server.stop();
});

test("a report carries what was heard, and erasure leaves nothing of a person", async () => {
  const server = await startServer({ maps, set });
  const [ada, eve] = [await Socket.join(server), await Socket.join(server, { name: "Evelyn" })];
  await eve.ask({ type: "say", text: "an insult" });
  await ada.ask({ type: "report", player: eve.you, reason: "Rude" });
  const [report] = await get(server, "/api/reports");
  assert.deepEqual([report.name, report.reason, report.lines], ["Evelyn", "Rude", ["an insult"]]);

  assert.equal((await call(server, "DELETE", `/api/people/${report.person}`)).status, 204);
  assert.equal(await eve.closed, 4003);
  assert.deepEqual((await Socket.join(server)).welcome.history, []);
  await server.stop();
  for (const file of readdirSync(server.data)) {
    assert.doesNotMatch(readFileSync(join(server.data, file), "latin1"), /Evelyn|an insult/);
  }
});

test("a granted role holds at once and at the next visit", async () => {
  const server = await startServer({ maps, set });
  const ada = await Socket.join(server);
  await call(server, "PUT", `/api/people/${await personOf(server, ada)}/role`, { role: "builder" });
  assert.equal((await ada.next("changed")).role, "builder");
  await ada.leave();
  assert.equal((await Socket.join(server, { token: ada.welcome.token })).welcome.role, "builder");
  await server.stop();
});

test("an uploaded room is checked, kept with its settings, and can be removed", async () => {
  let server = await startServer({ maps, set });
  const upload = (id: string, files: Record<string, string | Buffer>) =>
    call(server, "PUT", `/api/rooms/${id}`, {
      map: "a/map.tmj",
      files: Object.entries(files).map(([name, data]) => ({
        name,
        base64: Buffer.from(data).toString("base64"),
      })),
    });
  const map = tiledMap(["..@"]);
  assert.match((await upload("attic", { "a/map.tmj": map.slice(0, 99) })).body.message, /map\.tmj/);
  assert.match((await upload("attic", { "a/map.tmj": map, "../x": "" })).body.message, /inside/);
  assert.match((await upload("room", { "a/map.tmj": map })).body.message, /map file/);

  const outside = join(folderWith({ "tiles.png": tilesPng }), "tiles.png");
  const reaching = await upload("attic", { "a/map.tmj": map.replace("tiles.png", outside) });
  assert.equal(reaching.status, 201);
  assert.equal((await call(server, "GET", "/api/rooms/attic/images/0")).status, 404);

  assert.equal((await upload("attic", { "a/map.tmj": map, "a\\tiles.png": tilesPng })).status, 200);
  const settings = "/api/rooms/attic/settings";
  assert.equal(
    (await call(server, "PATCH", settings, { "walk.speed": 7, "listen.port": 1 })).status,
    400,
  );
  await call(server, "PATCH", settings, { "room.name": "The Attic" });
  await server.stop();

  server = await startServer({ maps, set, data: server.data });
  const ada = await Socket.join(server, { room: "attic" });
  assert.deepEqual([ada.welcome.room.name, ada.welcome.room.speed], ["The Attic", 4]);
  assert.equal((await call(server, "GET", "/api/rooms/attic/images/0")).status, 200);
  await call(server, "POST", "/api/announcements", { text: "Closing", room: "attic" });
  assert.equal((await call(server, "DELETE", "/api/rooms/attic")).status, 204);
  assert.equal((await ada.next("announcement")).text, "Closing");
  assert.equal((await ada.next("welcome")).room.id, "room");
  await server.stop();
});

test("no secret reaches the log, the audit log, the store or another player", async () => {
  const server = await startServer({ maps, set: { ...set, "log.level": "debug" } });
  const password = "open-sesame";
  const watcher = await Socket.join(server);
  const shown = await call(server, "PATCH", "/api/rooms/room/settings", {
    "room.password": password,
  });
  const ada = await Socket.join(server, { password });
  const token = jwt("bo");
  await Socket.join(server, { token, password });
  await Socket.join(server, { token: adminToken });
  await Socket.tryJoin(server, { token: `${token}x` });
  await watcher.all("enter");
  const audit = await get(server, "/api/audit");
  await server.stop();

  const stored = readdirSync(server.data).map((file) =>
    readFileSync(join(server.data, file), "latin1"),
  );
  const everything = [
    server.output.stderr,
    ...watcher.frames,
    JSON.stringify([audit, shown]),
    ...stored,
  ].join();
  for (const secret of [
    password,
    token,
    adminToken,
    jwtSecret,
    ada.welcome.resume,
    ada.welcome.token,
  ]) {
    assert.ok(!everything.includes(secret), secret);
  }
});
