// What a guest at one node can make the others do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/eventually.ts";
import { jwt, jwtSecret } from "../support/members.ts";
import { startPostgres } from "../support/postgres.ts";
import { call, type Json, Socket, uploadRoom } from "../support/socket.ts";
import { startCluster } from "./cluster.ts";

test("a cluster under its guests", async (t) => {
  const set = {
    "auth.jwt_secret": jwtSecret,
    "limits.idle_rooms": 0,
    "rooms.west.room.password": "sesame",
  };
  const cluster = await startCluster(await startPostgres(), { set });
  const [a, b, c] = cluster.nodes;
  const loads = ({ output }: typeof a, room: string) =>
    output.stderr
      .split("\n")
      .filter((line) => /room (opened|reloaded)/.test(line) && line.includes(room)).length;

  await t.test("a stranger's control claims no room", async () => {
    const { token } = (await Socket.join(a, { room: "east" })).welcome;
    const answer = await (await Socket.open(a)).order({ type: "control", room: "north", token });
    assert.deepEqual([answer.code, await cluster.ownerOf("north")], ["forbidden", -1]);
  });

  await t.test("neither another node's edit nor a refused join loads a map", async () => {
    const tiles = [{ at: [1, 0], blocked: true }];
    assert.equal((await call(a, "PATCH", "/api/rooms/north/tiles", { tiles })).status, 200);
    await call(b, "GET", "/api/rooms/east/path?from=0,0&to=2,0");
    assert.equal((await Socket.tryJoin(b, { room: "west" })).code, "password");
    await eventually(() => assert.match(b.output.stderr, /room claimed.*west/));
    assert.deepEqual([loads(b, "north"), loads(b, "west")], [0, 0]);

    const { body } = await call(b, "GET", "/api/rooms/north/path?from=0,0&to=2,0");
    assert.ok(body.cost > 2, "The way leads through the new wall.");
    await eventually(() => assert.equal(loads(b, "north"), 1));
  });

  await t.test("an owner who asks all nodes at once gets no more rooms", async () => {
    for (let owner = 0; owner < 10; owner++) {
      const token = jwt(`owner${owner}`);
      const copy = (node: typeof a) =>
        call(node, "POST", "/api/rooms", { template: "floor" }, token);
      await copy(a);
      await copy(b);
      const answers = await Promise.all(cluster.nodes.map(copy));
      assert.deepEqual(answers.map(({ status }) => status).sort(), [201, 403, 403]);
    }
  });

  await t.test("an erasure at one node takes a room from its owner at another", async () => {
    const token = jwt("erased");
    await call(a, "POST", "/api/rooms", { template: "floor", id: "theirs" }, token);
    await Socket.join(a, { room: "theirs" });
    await call(b, "DELETE", "/api/people/member:erased");
    const renamed = await call(
      a,
      "PATCH",
      "/api/rooms/theirs/settings",
      { "room.name": "Mine" },
      token,
    );
    assert.equal(renamed.status, 403);
  });

  await t.test("a lock holds at a node that hasn't the room loaded", async () => {
    await uploadRoom(a, "annex");
    for (const access of ["members", "open", "members"]) {
      await call(a, "PATCH", "/api/rooms/annex/settings", { "room.access": access });
      const listed = (await call(c, "GET", "/api/rooms", undefined, null)).body.some(
        ({ id }: Json) => id === "annex",
      );
      assert.equal(listed, access === "open");
    }
  });
  await cluster.stop();
});
