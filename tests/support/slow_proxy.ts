// A bad network between a client and a server on this machine.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Forwards to `port` on loopback, with `delayMs` added each way. */
export async function startSlowProxy(port: number, delayMs: number) {
  const sockets = new Set<Socket>();
  let down = false;

  function forward(from: Socket, to: Socket): void {
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => setTimeout(() => to.write(bytes), delayMs));
    from.on("error", () => to.destroy());
    from.on("close", () => {
      sockets.delete(from);
      setTimeout(() => to.end(), delayMs);
    });
  }

  const server = createServer((client) => {
    if (down) return void client.destroy();
    const upstream = connect(port, "127.0.0.1");
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  /** Breaks every connection, and refuses new ones until `mend`. */
  function cut(): void {
    down = true;
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    mend() {
      down = false;
    },
    close() {
      cut();
      server.close();
    },
  };
}
