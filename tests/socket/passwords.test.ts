// A copy's two passwords, and how long a password that was given lasts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drawnWorld, serveDrawn } from "../support/drawn_world.ts";
import { startServer } from "../support/plaza.ts";
import { call, Socket } from "../support/socket.ts";

const rooms = { hall: ["..."], den: ["..."] };
const lock = { "rooms.den.room.password": "sesame" };

test("a copy takes its own password and its template's, one on each line", async () => {
  const server = await serveDrawn(rooms, { ...lock, "limits.guesses_per_minute": 2 });
  await call(server, "POST", "/api/rooms", { template: "den", id: "copy" });
  await call(server, "PATCH", "/api/rooms/copy/settings", { "room.password": "tulip" });
  const outcome = async (password: string) => {
    const { type, code, rule } = await Socket.tryJoin(server, { room: "copy", password });
    return rule ?? code ?? type;
  };
  // Half of the answer is no guess, however often it is given.
  for (const half of ["sesame", "tulip", "sesame", "tulip"]) {
    assert.equal(await outcome(half), "another_password");
  }
  assert.equal(await outcome("sesame\ntulip"), "welcome");
  assert.equal(await outcome("tulip\nsesame"), "welcome");
  assert.equal(await outcome("tulip\ntulip"), "password");
  assert.equal(await outcome("rose\nsesame"), "password");
  assert.equal(await outcome("sesame\ntulip"), "rate_limited");
  await server.stop();
});

test("a lone password may have a line break", async () => {
  const server = await serveDrawn(rooms);
  await call(server, "PATCH", "/api/rooms/den/settings", { "room.password": "open\nsesame" });
  assert.equal((await Socket.tryJoin(server, { room: "den", password: "open" })).code, "password");
  await Socket.join(server, { room: "den", password: "open\nsesame" });
  await server.stop();
});

test("a password lasts for a stay, also across a restart, and no longer", async () => {
  const world = drawnWorld(rooms, lock);
  let server = await startServer(world);
  const before = await Socket.join(server, { room: "den", password: "sesame" });
  await before.ask({ type: "visit", room: "hall" });
  await server.stop();

  server = await startServer({ ...world, data: server.data });
  const { resume, token } = before.welcome;
  const after = await Socket.join(server, { resume });
  const witness = await Socket.join(server);
  for (const room of ["den", "hall"]) {
    assert.equal((await after.ask({ type: "visit", room })).type, "welcome");
  }
  after.ws.close(1000);
  await witness.next((event) => event.type === "leave" && event.reason === "left");
  assert.equal((await Socket.tryJoin(server, { token, room: "den" })).code, "password");
  await server.stop();
});
