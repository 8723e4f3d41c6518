// Rates belong to a person and an address, so joining again doesn't refill them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { jwt, jwtSecret } from "../support/members.ts";
import { startServer } from "../support/plaza.ts";
import { call, type Json, openRooms, Socket } from "../support/socket.ts";

const maps = [openRooms("hall")];
const elsewhere = { localAddress: "127.0.0.2" };
const say = { type: "say", text: "Spam" };
/** A burst of two lines, and one more every five seconds. */
const slowChat = { "limits.chat_per_minute": 12 };

/** How many of so many requests are carried out. The others must be refused for their rate. */
async function granted(socket: Socket, request: Json, times: number) {
  let count = 0;
  for (let i = 0; i < times; i++) {
    const answer = await socket.ask(request);
    if (answer.type === "error") assert.equal(answer.code, "rate_limited");
    else count++;
  }
  return count;
}

for (const [what, burst, set, request] of [
  ["chat", 2, slowChat, () => say],
  ["reports", 5, {}, (player: number) => ({ type: "report", player, reason: "Rude" })],
  ["visits", 20, {}, () => ({ type: "visit", room: "hall" })],
] as const) {
  test(`a person's rate of ${what} holds across stays and addresses`, async () => {
    const server = await startServer({ maps, set });
    const watcher = await Socket.join(server);
    const counts = [];
    let token: string | undefined;
    for (let stay = 1; stay <= 5; stay++) {
      const eve = await Socket.join(server, { token }, { localAddress: `127.0.0.${stay}` });
      token ??= eve.welcome.token;
      counts.push(await granted(eve, request(watcher.you), burst));
      await eve.leave();
      await watcher.next((event) => event.type === "leave" && event.reason === "left");
    }
    assert.equal(counts[0], burst);
    assert.ok(counts.reduce((sum, count) => sum + count) < 3 * burst, `${counts}`);
    await server.stop();
  });
}

test("one new guest after another shares the address's rate, which grows with its sockets", async () => {
  const server = await startServer({ maps, set: slowChat });
  const crowd = await Promise.all(
    Array.from({ length: 10 }, () => Socket.join(server, {}, elsewhere)),
  );
  let lines = 0;
  for (let guest = 0; guest < 20; guest++) {
    const eve = await Socket.join(server);
    lines += await granted(eve, say, 2);
    await eve.leaveInSightOf(crowd[0]);
  }
  assert.ok(lines >= 6 && lines < 20, `${lines} lines`);
  for (const pupil of crowd) assert.equal(await granted(pupil, say, 2), 2);
  await server.stop();
});

test("a reporter may have twenty unresolved reports", async () => {
  const server = await startServer({ maps, set: { "limits.chat_per_minute": 0 } });
  const [ada, eve] = [await Socket.join(server), await Socket.join(server)];
  const report = { type: "report", player: eve.you, reason: "Rude" };
  assert.equal(await granted(ada, report, 20), 20);
  assert.equal((await ada.ask(report)).type, "error");

  const [{ id }] = (await call(server, "GET", "/api/reports")).body;
  await call(server, "POST", `/api/reports/${id}/resolve`);
  assert.equal((await ada.ask(report)).type, "done");
  await server.stop();
});

test("wrong tokens from one address are limited, and signed ones still work", async () => {
  const server = await startServer({ maps, set: { "auth.jwt_secret": jwtSecret } });
  const guest = await Socket.join(server);
  const status = async (token: string) =>
    (await call(server, "GET", "/api/me", undefined, token)).status;
  const statuses: number[] = [];
  while (statuses.length < 500 && !statuses.includes(429)) {
    statuses.push(await status(`wrong-${statuses.length}`));
  }
  assert.deepEqual(statuses.slice(0, 100), Array(100).fill(401));
  assert.equal(statuses.at(-1), 429);

  const socket = await Socket.open(server);
  const join = { type: "join", name: "Eve", token: "wrong" };
  const answers = await Promise.all(Array.from({ length: 20 }, () => socket.ask(join)));
  assert.ok(answers.some((answer) => answer.code === "rate_limited"));
  assert.equal((await Socket.tryJoin(server, join, elsewhere)).code, "bad_token");
  for (const token of [jwt("bo"), guest.welcome.token]) {
    assert.equal(await status(token), 200);
    await Socket.join(server, { token });
  }
  await server.stop();
});
