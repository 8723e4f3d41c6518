import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Server, ServerOptions } from "../support/plaza.ts";
import { call, type Json, openGround, Socket, serveRows } from "../support/socket.ts";

async function serve(t: TestContext, set: ServerOptions["set"] = {}) {
  const server = await serveRows(openGround(4, 4), { set });
  t.after(() => server.stop());
  return server;
}

const crossing = (width: number, height = 1) => ({
  grid: { width, height, rows: openGround(width, height) },
  from: [0, 0],
  to: [width - 1, height - 1],
  methods: [{ algorithm: "astar" }],
});

const trace = (server: Server, body: Json) => call(server, "POST", "/api/lab/trace", body, null);

test("the largest grid is traced, and a larger grid or body is refused", async (t) => {
  const server = await serve(t);
  assert.equal((await trace(server, crossing(256, 256))).body.runs[0].path.length, 256);

  const wide = await trace(server, crossing(257));
  assert.equal(wide.status, 400);
  assert.match(wide.body.message, /grid\.width .* 256/);

  const long = await trace(server, { ...crossing(2), padding: " ".repeat(2 << 20) });
  assert.deepEqual([long.status, long.body.code], [413, "too_large"]);
});

test("past its burst an address is refused traces, and can still walk", async (t) => {
  const server = await serve(t, { "limits.traces_per_second": 0.001 });
  assert.equal((await trace(server, crossing(2))).status, 200);

  const refused = await trace(server, crossing(2));
  assert.deepEqual([refused.status, refused.body.code], [429, "rate_limited"]);
  const ada = await Socket.join(server);
  assert.equal((await ada.ask({ type: "move", to: [3, 3] })).type, "walk");
});

test("a lab that is switched off has neither page nor route", async (t) => {
  const server = await serve(t, { "lab.enabled": false });
  const pages = ["/lab", "/lab.html", "/lab.js"].map((path) => call(server, "GET", path));
  for (const { status, body } of await Promise.all([...pages, trace(server, crossing(2))])) {
    assert.deepEqual([status, body.message], [404, "The lab is switched off."]);
  }
});
