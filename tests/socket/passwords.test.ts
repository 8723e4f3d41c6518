// A copy's two passwords, and how long a password that was given lasts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drawnWorld, serveDrawn } from "../support/drawn_world.ts";
import { startServer } from "../support/plaza.ts";
import { call, Socket } from "../support/socket.ts";

const rooms = { hall: ["..."], den: ["..."] };
const lock = { "rooms.den.room.password": "sesame" };

async function serveLockedCopy(password: string) {
  const server = await serveDrawn(rooms, { ...lock, "limits.guesses_per_minute": 3 });
  const lockWith = (password: string) =>
    call(server, "PATCH", "/api/rooms/copy/settings", { "room.password": password });
  const outcome = async (password: string) => {
    const { type, code, rule } = await Socket.tryJoin(server, { room: "copy", password });
    return rule ?? code ?? type;
  };
  await call(server, "POST", "/api/rooms", { template: "den", id: "copy" });
  await lockWith(password);
  return { server, lockWith, outcome };
}

test("a copy takes its own password and its template's, one on each line", async () => {
  const { server, outcome } = await serveLockedCopy("tulip");
  // Half of the answer is one guess, however often it is given.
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

test("a password that fits a copy and its template is given once", async () => {
  const { server, outcome } = await serveLockedCopy("sesame");
  assert.equal(await outcome("sesame"), "welcome");
  assert.equal(await outcome("sesame\nsesame"), "welcome");
  await server.stop();
});

test("someone who comes from the template may give its password again, or leave it out", async () => {
  const { server } = await serveLockedCopy("tulip");
  for (const password of ["sesame\ntulip", "tulip\nsesame", "tulip"]) {
    const ada = await Socket.join(server, { room: "den", password: "sesame" });
    assert.equal((await ada.ask({ type: "visit", room: "copy", password })).type, "welcome");
  }
  await server.stop();
});

test("giving both passwords is no guess, however often they change", async () => {
  const { server, lockWith, outcome } = await serveLockedCopy("tulip");
  for (const password of ["rose", "lily", "iris", "aster"]) {
    await lockWith(password);
    assert.equal(await outcome(`${password}\nsesame`), "welcome");
  }
  await server.stop();
});

test("each password that a copy is given counts as a guess at its template's", async () => {
  const { server, lockWith, outcome } = await serveLockedCopy("tulip");
  const outcomes = [];
  for (const guess of ["rose", "lily", "iris", "sesame"]) {
    await lockWith(guess);
    outcomes.push(await outcome(guess));
  }
  assert.deepEqual(outcomes, [...Array(3).fill("another_password"), "rate_limited"]);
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
