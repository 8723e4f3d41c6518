// Floods a server of floods.ts, as a process of its own so that the probes don't wait for it.

import { once } from "node:events";
import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { call, type Json, Socket } from "../../support/socket.ts";

const [kind, url] = process.argv.slice(2);
const end = Date.now() + 4000;
const agent = new Agent({ keepAlive: true });

async function keepGetting() {
  while (Date.now() < end) {
    const request = get(url, { agent, headers: { "Accept-Encoding": "gzip" } });
    const [response] = await once(request, "response");
    // A large one is left as a stalled reader leaves it.
    if (Number(response.headers["content-length"]) > 4e6) return;
    await once(response.resume(), "end");
  }
}

async function keepBlocking(guests: Socket[]) {
  for (let blocked = true; Date.now() < end; blocked = !blocked, await sleep(40)) {
    for (const guest of guests) guest.send({ type: "block", player: guests[0].you, blocked });
  }
}

/** In a guest's own copy of the room "full". */
async function keepBuilding() {
  const server = { url, socketUrl: `${url.replace("http", "ws")}/ws` };
  const { token } = (await Socket.join(server)).welcome;
  const ask = async (method: string, path: string, body: Json) => {
    const answer = await call(server, method, `/api/rooms${path}`, body, token);
    if (answer.status >= 300) throw new Error(answer.body.message);
    return answer.body;
  };
  const { id } = await ask("POST", "", { template: "full" });
  for (let x = 0; Date.now() < end; x++, await sleep(100)) {
    if (kind === "place") await ask("PUT", `/${id}/places/sign`, { tiles: [[x, 0, 1, 1]] });
    else await ask("PATCH", `/${id}/tiles`, { tiles: [{ at: [x, 0], furniture: "bench" }] });
  }
}

/** Four stand round a tile of a solid room, and the others can only get near it. */
async function keepCrowding(room: string) {
  const enter = (at: number[]) => Socket.join({ socketUrl: url }, { room, at });
  await Promise.all(
    [
      [246, 245],
      [245, 246],
      [247, 246],
      [246, 247],
    ].map(enter),
  );
  const guests = await Promise.all(Array.from({ length: 15 }, (_, i) => enter([2 + 2 * i, 2])));
  for (const guest of guests) guest.ws.removeAllListeners("message");
  for (; Date.now() < end; await sleep(105)) {
    for (const guest of guests) guest.send({ type: "move", to: [246, 246], nearest: true });
  }
}

const many = <T>(length: number, make: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length }, (_, index) => make(index)));

if (kind === "get") await many(250, keepGetting);
else if (kind === "block")
  await keepBlocking(await many(240, () => Socket.join({ socketUrl: url })));
else if (kind === "crowd") await many(20, (index) => keepCrowding(`solid${index}`));
else await many(20, keepBuilding);
process.exit();
