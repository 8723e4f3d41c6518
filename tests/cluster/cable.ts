import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket as Tcp } from "node:net";

/** One server's way to the database, which can fail. */
export async function cableTo(port: number) {
  const sockets = new Set<Tcp>();
  let cut = false;
  let silent = false;
  const server = createServer((near) => {
    if (cut) return near.destroy();
    const far = connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay().unref());
      from.on("error", () => {});
      from.on("close", () => sockets.delete(from) && to.destroy());
      if (!silent) from.pipe(to);
    }
  }).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    cut() {
      cut = true;
      for (const socket of sockets) socket.destroy();
    },
    /** Drops all bytes, as a dead machine or network does. */
    silence() {
      silent = true;
      for (const socket of sockets) socket.unpipe().resume();
    },
    /** Holds all bytes back for a moment. */
    stall(ms: number) {
      for (const socket of sockets) {
        socket.pause();
        setTimeout(() => socket.resume(), ms);
      }
    },
    mend() {
      if (silent) for (const socket of sockets) socket.destroy();
      cut = silent = false;
    },
  };
}
