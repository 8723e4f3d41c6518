// The compact wire and hidden tabs, on real sockets.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Client } from "@plaza/sdk";
import WebSocket from "ws";
import { load } from "../support/load.ts";
import { type Json, openGround, Socket, serveRows } from "../support/socket.ts";

const rows = openGround(96, 96).map((row, y) => (y % 7 === 3 ? "r.g.@..".repeat(14) : `${row}..`));
const server = await serveRows(rows, {
  set: { "map.costs": "r=0.5,g=1.5", "walk.speed": 13, "limits.connections_per_address": 0 },
});

test("the subprotocol is taken only where it is offered", async () => {
  const offering = new WebSocket(server.socketUrl, ["chat", "plaza.compact"]);
  await once(offering, "open");
  assert.equal(offering.protocol, "plaza.compact");
  assert.equal((await Socket.open(server)).ws.protocol, "");
});

for (const sight of [Infinity, 10]) {
  test(`with sight ${sight}, the SDK gets the same objects as JSON gives, in fewer bytes`, async (t) => {
    const watch = async (compact: boolean) => {
      const seen = { events: [] as Json[], bytes: 0 };
      class Counting extends WebSocket {
        constructor(url: string, subprotocols: string[]) {
          super(url, subprotocols);
          this.on("message", (data: Buffer) => {
            seen.bytes += data.byteLength;
          });
        }
      }
      // Near enough to see the same people.
      const options = {
        name: "Ada",
        at: [49, compact ? 49 : 50] as [number, number],
        sight,
        compact,
      };
      const client = await Client.join(server.url, { ...options, WebSocket: Counting });
      t.after(() => client.leave());
      return { seen, client };
    };
    const [json, compact] = [await watch(false), await watch(true)];
    // An answer comes after all earlier events, so both begin at the same one.
    await compact.client.stop();
    await json.client.stop();
    for (const { client, seen } of [json, compact]) {
      for (const type of ["walk", "enter", "leave"] as const) {
        client.on(type, (event) => {
          if (event.player !== json.client.you) seen.events.push(event);
        });
      }
      seen.bytes = 0;
    }

    const figures = await load(server.url, {
      players: 60,
      seconds: 2,
      "click-every": 0.2,
      reach: 30,
    });
    assert.equal(figures.status, 0);
    const common = Math.min(json.seen.events.length, compact.seen.events.length);
    assert.ok(common > 50, `${common}`);
    assert.deepEqual(compact.seen.events.slice(0, common), json.seen.events.slice(0, common));
    assert.ok(compact.seen.bytes < json.seen.bytes / 2);
  });
}

test("the load generator verifies the compact wire, hidden bots too", async () => {
  const flags = { players: 50, seconds: 2, verify: 50, hidden: 0.5, compact: true } as const;
  const figures = await load(server.url, flags);
  assert.equal(figures.status, 0, JSON.stringify(figures));
  assert.equal(figures.delivered, figures.expected);
  assert.ok(figures.walks_verified >= figures.delivered);
});

test("a hidden tab gets all walks in one frame with the talk that follows, also after a visit", async () => {
  const quick = await serveRows(openGround(9, 9), { set: { "feed.flush_ms": 0 } });
  const [hidden, ada] = [await Socket.join(quick), await Socket.join(quick)];
  assert.equal((await hidden.ask({ type: "looking", active: false })).type, "done");
  await hidden.ask({ type: "visit", room: "room" });
  const [began, before] = [await hidden.now(), hidden.frames.length];

  for (let x = 0; x < 8; x++) await ada.ask({ type: "move", to: [x, 0] });
  const { at } = await ada.ask({ type: "say", text: "Are you there?" });
  await hidden.next("said");
  const frames = hidden.frames.slice(before);
  assert.ok(frames.length <= 1 + Math.ceil((at - began) / 1000), frames.join("\n"));
  assert.equal((await hidden.all("walk")).length, 8);
});
