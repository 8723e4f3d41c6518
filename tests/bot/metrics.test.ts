import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { load, metricsOf } from "../support/load.ts";
import { top } from "../support/plaza.ts";
import { call, openGround, Socket, serveRows } from "../support/socket.ts";

test("/metrics counts a load, and passes promtool", async () => {
  const server = await serveRows(openGround(20, 20));
  const figures = await load(server.url, { players: 5, seconds: 0.5, "click-every": 0.25 });
  await Socket.tryJoin(server, { room: "a room that must not become a label" });
  await call(server, "PATCH", "/api/rooms/room/tiles", { tiles: [{ at: [0, 0], cost: 2 }] });

  const metrics = await metricsOf(server.url);
  assert.equal(metrics.plaza_joins_total, 5);
  assert.equal(metrics.plaza_messages_total, 5 + figures.clicks + 1);
  assert.equal(metrics['plaza_refusals_total{reason="no_room"}'], 1);
  assert.equal(metrics.plaza_edit_hold_seconds_count, 1);
  assert.ok(metrics.plaza_search_seconds_count >= figures.to_clicker_ms.count);
  assert.ok(metrics.plaza_sent_bytes_total > figures.received_bytes);

  const { body } = await call(server, "GET", "/metrics");
  assert.doesNotMatch(body, /label/);
  execFileSync(join(top, "scripts/unpack"), ["prometheus"]);
  const promtool = join(top, "build/unpacked/prometheus/usr/bin/promtool");
  const check = spawnSync(promtool, ["check", "metrics"], { input: body });
  assert.ifError(check.error);
  assert.equal(check.status, 0, `${check.stderr}`);
  await server.stop();
});
