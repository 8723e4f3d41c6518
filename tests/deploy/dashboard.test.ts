import assert from "node:assert/strict";
import { test } from "node:test";
import dashboard from "../../docker/monitoring/grafana/dashboards/plaza.json";
import { call, Socket, serveRows } from "../support/socket.ts";

test("the dashboard asks only for metrics that the server gives", async (t) => {
  const server = await serveRows([".."]);
  t.after(() => server.stop());
  // Refusals are listed from the first one on.
  await Socket.tryJoin(server, { room: "attic" });
  const given: string[] = (await call(server, "GET", "/metrics")).body.match(/^\w+/gm);

  const asked = JSON.stringify(dashboard).match(/\b(plaza|process)_\w+/g);
  assert.deepEqual(
    asked?.filter((name) => !given.includes(name)),
    [],
  );
});
