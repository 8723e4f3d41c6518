// Whom a ban may hit, and who else it keeps out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { jwt, jwtSecret } from "../support/members.ts";
import { type Server, startServer } from "../support/plaza.ts";
import { call, type Json, openRooms, personOf, Socket } from "../support/socket.ts";

const maps = [openRooms("hall")];
const set = { "auth.jwt_secret": jwtSecret };
const home = { localAddress: "127.0.0.2" };
const ban = (server: Server, person: string, more: Json = {}, token?: string) =>
  call(server, "POST", `/api/people/${person}/sanctions`, { action: "ban", ...more }, token);
const sanctions = async (server: Server) => (await call(server, "GET", "/api/sanctions")).body;

test("a member's last role protects them while they are away", async () => {
  let server = await startServer({ maps, set });
  const watcher = await Socket.join(server);
  for (const [sub, role] of [
    ["boss", "admin"],
    ["peer", "moderator"],
    ["former", "moderator"],
    ["former", "visitor"],
  ]) {
    await (await Socket.join(server, { token: jwt(sub, { role }) })).leaveInSightOf(watcher);
  }
  const moderator = jwt("mod", { role: "moderator" });
  const tryBan = async (sub: string) => (await ban(server, `member:${sub}`, {}, moderator)).status;
  assert.deepEqual([await tryBan("boss"), await tryBan("peer")], [403, 403]);
  await server.stop();

  server = await startServer({ maps, set, data: server.data });
  assert.deepEqual([await tryBan("peer"), await tryBan("former")], [403, 204]);
  await server.stop();
});

test("a ban by address removes the other guests there, and tells none of them why", async () => {
  const server = await startServer({ maps, set });
  const [eve, neighbour] = [
    await Socket.join(server, {}, home),
    await Socket.join(server, {}, home),
  ];
  const spared = [await Socket.join(server, { token: jwt("bo") }, home), await Socket.join(server)];
  await ban(server, await personOf(server, eve), { reason: "Private", by_address: true });
  assert.equal((await eve.next("sanction")).reason, "Private");

  const refusal = await Socket.tryJoin(server, {}, home);
  assert.equal(refusal.code, "banned");
  assert.doesNotMatch(refusal.message, /Private/);
  const { action, reason } = await neighbour.next("sanction");
  assert.deepEqual([action, reason, await neighbour.closed], ["ban", "", 4003]);
  for (const socket of spared) assert.deepEqual(await socket.all("sanction"), []);
  await server.stop();
});

test("a ban that is extended keeps its address, unless it is told not to", async () => {
  const server = await startServer({ maps });
  const eve = await Socket.join(server, {}, home);
  const person = await personOf(server, eve);
  await ban(server, person, { seconds: 600, by_address: true });
  await eve.closed;

  for (const [seconds, by_address, address, newcomer] of [
    [3600, undefined, home.localAddress, "banned"],
    [7200, true, home.localAddress, "banned"],
    [9000, false, undefined, "welcome"],
  ] as const) {
    assert.equal((await ban(server, person, { seconds, by_address })).status, 204);
    const [stored] = await sanctions(server);
    assert.equal(stored.address, address);
    assert.ok(stored.until - stored.since > (seconds - 60) * 1000);
    const answer = await Socket.tryJoin(server, {}, home);
    assert.equal(answer.code ?? answer.type, newcomer);
  }
  await server.stop();
});

test("a ban by address is refused where it would hit a proxy that isn't listed", async () => {
  const server = await startServer({ maps });
  const eve = await Socket.join(server, {}, { headers: { "X-Forwarded-For": "192.0.2.7" } });
  const person = await personOf(server, eve);
  const { status, body } = await ban(server, person, { by_address: true });
  assert.equal(status, 400);
  assert.match(body.message, /listen\.proxies/);
  assert.deepEqual(await sanctions(server), []);
  assert.equal((await ban(server, person)).status, 204);
  await server.stop();
});
