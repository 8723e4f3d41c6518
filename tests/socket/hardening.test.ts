import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import type { Server } from "../support/plaza.ts";
import { call, openGround, Socket, serveRows } from "../support/socket.ts";

const ground = openGround(9, 9);

/** Sends bytes, and returns all that comes back before the server closes. */
async function exchange(server: Server, bytes: string): Promise<string> {
  const socket = connect(server.port, "127.0.0.1").on("error", () => {});
  let answer = "";
  socket.on("data", (data) => {
    answer += data;
  });
  socket.write(bytes);
  await new Promise((closed) => socket.on("close", closed));
  return answer;
}

test("a malformed message gets its error, and the socket stays", async () => {
  const server = await serveRows(ground);
  const ada = await Socket.join(server);
  const nested = `{"type":"stop","x":${"[".repeat(7000)}${"]".repeat(7000)}}`;
  for (const [frame, cause] of [
    ["", /valid JSON/],
    ["{", /valid JSON/],
    ["[]", /object/],
    ['{"type":"fly"}', /"fly"/],
    ['{"type":"move","to":[1.5,2]}', /"to"/],
    ['{"type":"say","text":"\\ud800"}', /valid JSON/],
    [nested, /nested/],
  ] as const) {
    ada.ws.send(frame);
    const error = await ada.next("error");
    assert.equal(error.code, "bad_message");
    assert.match(error.message, cause);
  }
  assert.equal((await ada.ask({ type: "move", to: [1e30, 0] })).code, "out_of_bounds");
  assert.equal((await ada.ask({ type: "move", to: [0, 0] })).type, "walk");
  await server.stop();
});

test("a frame that breaks the rules closes only its own socket, with the contract's code", async () => {
  const server = await serveRows(ground, { set: { "limits.join_seconds": 3 } });
  const idler = await Socket.open(server);
  const bystander = await Socket.join(server);
  for (const [code, data, binary] of [
    [1003, "{}", true],
    [1007, Buffer.from([0x22, 0xc3, 0x28]), false],
    [1009, " ".repeat(16385), false],
    [1009, " ".repeat(5_000_000), false],
  ] as const) {
    const socket = await Socket.join(server);
    socket.ws.send(data, { binary });
    assert.equal(await socket.closed, code);
  }
  assert.equal(await idler.closed, 1008);
  bystander.ws.send('{"type":"ping","id":99}'.padEnd(16384));
  await bystander.next((event) => event.re === 99);
  await server.stop();
});

test("fragments, split inside a character and with pings between, make one message", async () => {
  const server = await serveRows(ground);
  const ada = await Socket.join(server);
  const bytes = Buffer.from('{"type":"say","text":"你好👩‍🚀"}');
  const pong = once(ada.ws, "pong");
  for (const [index, byte] of bytes.entries()) {
    ada.ws.send(Buffer.of(byte), { binary: false, fin: index === bytes.length - 1 });
    ada.ws.ping("between");
  }
  assert.equal((await ada.next("said")).text, "你好👩‍🚀");
  assert.equal((await pong).toString(), "between");
  for (let ping = 0; ping < 5000; ping++) ada.ws.ping();
  assert.equal(await ada.closed, 1013);
  await server.stop();
});

test("a flood gets rate_limited, each request once, and limits nobody else", async () => {
  const server = await serveRows(ground, {
    set: { "limits.moves_per_second": 1, "limits.chat_per_minute": 12 },
  });
  const [flooder, ada] = [await Socket.join(server), await Socket.join(server)];
  for (const request of [{ type: "stop" }, { type: "say", text: "spam" }]) {
    const answers = await Promise.all(Array.from({ length: 50 }, () => flooder.ask(request)));
    const codes = answers.map((answer) => answer.code);
    assert.deepEqual(codes.slice(0, 2), [undefined, undefined]);
    assert.ok(codes.filter((code) => code === "rate_limited").length > 40);
    assert.equal((await ada.ask(request)).code, undefined);
  }
  await server.stop();
});

test("a client that stops reading is closed with 1013 and resumes; the rest get everything", async () => {
  const server = await serveRows(ground, {
    set: {
      "limits.moves_per_second": 0,
      "limits.chat_per_minute": 0,
      "limits.backlog_bytes": 65536,
      "chat.keep_hours": 0,
    },
  });
  const [stalled, talker] = [await Socket.join(server), await Socket.join(server)];
  stalled.ws.pause();
  const text = "🎈".repeat(1000);
  let lines = 0;
  while (!/fell_behind/.test((await call(server, "GET", "/metrics")).body)) {
    assert.ok(lines < 20_000, "the backlog has no bound");
    for (const end = lines + 20; lines < end; lines++) await talker.ask({ type: "say", text });
  }
  assert.equal((await talker.all("said")).length, lines);

  stalled.ws.resume();
  assert.equal(await stalled.closed, 1013);
  assert.equal((await Socket.join(server, { resume: stalled.welcome.resume })).you, stalled.you);
  await server.stop();
});

test("a request that trickles, is too large or isn't HTTP is ended", async () => {
  const server = await serveRows(ground, { set: { "limits.handshake_seconds": 1 } });
  assert.match(
    await exchange(server, `GET / HTTP/1.1\r\nX: ${"x".repeat(20_000)}`),
    /^HTTP\/1.1 431/,
  );
  assert.match(await exchange(server, "hello\r\n\r\n"), /^HTTP\/1.1 400/);
  assert.match(await exchange(server, "GET /ws HTTP/1.0\r\n\r\n"), /^HTTP\/1.1 426/);
  const huge = "Content-Length: 9999999999\r\n\r\n";
  assert.match(
    await exchange(server, `PATCH /api/rooms/room/tiles HTTP/1.1\r\n${huge}`),
    /^HTTP\/1.1 401/,
  );
  assert.match(await exchange(server, `POST /api/lab/trace HTTP/1.1\r\n${huge}`), /^HTTP\/1.1 413/);

  const trickler = connect(server.port, "127.0.0.1").on("error", () => {});
  trickler.write("GET / HTTP/1.1\r\nX: ");
  const drip = setInterval(() => trickler.write("x"), 100);
  await new Promise((closed) => trickler.resume().on("close", closed));
  clearInterval(drip);
  await server.stop();
});

test("past a limit of connections newcomers are refused, and those inside go on", async () => {
  for (const [limit, status] of [
    ["limits.connections", 503],
    ["limits.connections_per_address", 429],
  ]) {
    const server = await serveRows(ground, { set: { [limit]: 2 } });
    const [ada] = [await Socket.join(server), await Socket.join(server)];
    await assert.rejects(Socket.open(server), new RegExp(`${status}`));
    assert.equal((await call(server, "GET", "/healthz")).status, 200);
    assert.equal((await ada.ask({ type: "move", to: [0, 0] })).type, "walk");
    await server.stop();
  }
});

test("with few file descriptors, a crowd at the door takes none from those inside", async () => {
  const server = await serveRows(ground, { through: ["prlimit", "--nofile=64"] });
  const ada = await Socket.join(server);
  const crowd = await Promise.allSettled(Array.from({ length: 100 }, () => Socket.open(server)));
  assert.ok(crowd.some((socket) => socket.status === "rejected"));
  assert.equal((await ada.ask({ type: "move", to: [0, 0] })).type, "walk");
  await server.stop();
  assert.doesNotMatch(server.output.stderr, / error /);
});

test("a browser's origin must be the server's own or listed, for sockets, calls and frames", async () => {
  const friend = "https://friend.example";
  const server = await serveRows(ground, { set: { "listen.origins": `${friend}/` } });
  for (const origin of [server.url, friend]) await Socket.join(server, {}, { origin });
  for (const origin of [
    "https://stranger.example",
    `${friend}.evil.example`,
    "http://127.0.0.1:1",
    "null",
  ]) {
    await assert.rejects(Socket.open(server, { origin }), /403/);
  }

  const from = (origin: string, method: string) =>
    exchange(server, `${method} /api/rooms HTTP/1.0\r\nOrigin: ${origin}\r\n\r\n`);
  assert.match(await from(friend, "OPTIONS"), /Allow-Origin: https:\/\/friend.example\r/);
  assert.match(await from(friend, "GET"), /frame-ancestors 'self' https:\/\/friend.example\r/);
  assert.doesNotMatch(await from("https://stranger.example", "GET"), /Allow-Origin/);
  assert.match(await from("https://stranger.example", "OPTIONS"), /^HTTP\/1.1 403/);
  await server.stop();
});

test("a forwarded address counts only when a configured proxy sends it", async () => {
  const server = await serveRows(ground, {
    set: { "listen.proxies": "127.0.0.0/31", "limits.connections_per_address": 1 },
  });
  const via = (localAddress: string, hops: string) =>
    Socket.open(server, { localAddress, headers: { "X-Forwarded-For": hops } });
  await via("127.0.0.1", "192.0.2.1");
  await via("127.0.0.1", "[2001:db8::1]:443");
  await assert.rejects(via("127.0.0.1", "192.0.2.9, 192.0.2.1"), /429/);
  await assert.rejects(via("127.0.0.1", "2001:db8::2"), /429/);
  await via("127.0.0.2", "192.0.2.3");
  await assert.rejects(via("127.0.0.2", "192.0.2.4"), /429/);
  await server.stop();
});
