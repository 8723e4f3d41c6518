// What coturn allows, as Compose's `voice` profile sets it up.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { relayAddress, startCoturn, startScript, turnSecret } from "../support/coturn.ts";
import { eventually } from "../support/eventually.ts";
import { turnClient } from "./turn_client.ts";

let coturn: Awaited<ReturnType<typeof startCoturn>>;
before(async () => {
  coturn = await startCoturn(["--stale-nonce=1"]);
});
after(() => coturn.stop());

async function allocated(credentials?: { player?: number; expires?: number }) {
  const client = turnClient(coturn.port, turnSecret, credentials);
  const { code, ...relay } = await client.allocate();
  assert.deepEqual([code, relay.address], [200, relayAddress]);
  return { ...client, relay };
}

type Allocated = Awaited<ReturnType<typeof allocated>>;

async function passes(text: string, from: Allocated, to: Allocated): Promise<void> {
  assert.deepEqual([await from.permit(to.relay), await to.permit(from.relay)], [200, 200]);
  from.send(to.relay, text);
  assert.equal(await to.receive(), text);
}

test("it relays between its own clients, and to no other socket", async (t) => {
  const [ada, bo] = [await allocated(), await allocated()];
  const reached: string[] = [];
  for (const address of ["127.0.0.1", "127.0.0.3"]) {
    const socket = createSocket("udp4", () => reached.push(address));
    await once(socket.bind(0, address), "listening");
    t.after(() => socket.close());
    assert.equal(await ada.permit(socket.address()), 403);
    ada.send(socket.address(), "anyone there?");
  }
  await passes("hello", ada, bo);
  assert.deepEqual(reached, []);
});

test("another secret opens nothing", async () => {
  assert.equal((await turnClient(coturn.port, "some-other-secret").allocate()).code, 401);
});

test("credentials that have expired open nothing, but keep what they opened", async () => {
  const expires = Date.now() + 3000;
  const [ada, bo] = [await allocated({ expires }), await allocated({ expires })];
  await eventually(async () => {
    assert.ok(Date.now() > expires, "It still holds.");
    assert.equal((await turnClient(coturn.port, turnSecret, { expires }).allocate()).code, 401);
  });
  assert.equal(await ada.refresh(), 200);
  await passes("still here", ada, bo);
});

test("one person gets only so many allocations, whatever their credentials", async () => {
  for (let i = 0; i < 60; i++)
    await allocated({ player: 9, expires: Date.now() + 1000 * (60 + i) });
  assert.equal((await turnClient(coturn.port, turnSecret, { player: 9 }).allocate()).code, 486);
  await allocated({ player: 10 });
});

test("it doesn't start without a good secret", () => {
  for (const secret of ["", "short", "long enough, but with spaces"]) {
    const env = { PATH: process.env.PATH, TURN_SECRET: secret };
    const { status, stderr } = spawnSync(startScript, { env, encoding: "utf8" });
    assert.equal(status, 2);
    assert.match(stderr, /^PLAZA_VOICE_TURN_SECRET .*openssl rand/);
  }
});
