import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { type TestContext, test } from "node:test";
import { runPlaza } from "../support/plaza.ts";
import { serveRows } from "../support/socket.ts";
import { makeCertificate } from "./support.ts";

const health = (port: number, env: Record<string, string> = {}) =>
  runPlaza(["health"], { env: { PLAZA_LISTEN_PORT: `${port}`, ...env } });

async function assertUnready(asking: ReturnType<typeof health>, cause: RegExp) {
  const { status, stderr } = await asking;
  assert.equal(status, 1);
  assert.match(stderr, cause);
}

async function standIn(t: TestContext, answer: RequestListener) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  return (server.address() as AddressInfo).port;
}

test("health finds the server by its environment, for as long as it runs", async (t) => {
  const server = await serveRows([".."]);
  t.after(() => server.stop());
  const answer = await health(server.port, { PLAZA_LISTEN_HOST: "0.0.0.0" });
  assert.deepEqual(answer, { status: 0, stdout: "ready\n", stderr: "" });
  await server.stop();
  await assertUnready(health(server.port), /Connection refused/);
});

test("health speaks TLS where the settings have a certificate", async (t) => {
  const { settings, certificate } = makeCertificate();
  const server = await serveRows([".."], { set: settings });
  t.after(() => server.stop());
  assert.equal((await health(server.port, { PLAZA_TLS_CERTIFICATE: certificate })).status, 0);
  await assertUnready(health(server.port), /doesn't speak plain HTTP/);
});

test("health fails for a server that is stopping, or stuck", async (t) => {
  const stopping = await standIn(t, (_, response) => response.writeHead(503).end());
  await assertUnready(health(stopping), /status 503/);
  await assertUnready(health(await standIn(t, () => {})), /no answer in time/);
});
