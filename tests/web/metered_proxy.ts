// Sees all that a browser gets from a server. A page's own events miss its service worker's requests.
import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";

export interface Transfer {
  /** From the server's root, without the query. */
  path: string;
  /** From the server, as compressed, with the headers. It grows until the answer has ended. */
  bytes: number;
}

export const bytesOf = (transfers: Transfer[]) =>
  transfers.reduce((sum, { bytes }) => sum + bytes, 0);

const subPath = "/town";

/** Offers the server at `port` on loopback under a sub-path, as a reverse proxy would. */
export async function startMeteredProxy(port: number) {
  const transfers: Transfer[] = [];
  const sockets = new Set<Socket>();
  let isCut = (_path: string) => false;

  /** Nothing, if the request is to fail. */
  function openUpstream({ url = "" }: IncomingMessage) {
    const target = url.slice(subPath.length);
    const transfer = { path: target.replace(/\?.*/, ""), bytes: 0 };
    if (!url.startsWith(`${subPath}/`) || isCut(transfer.path)) return undefined;
    transfers.push(transfer);
    const socket = connect(port, "127.0.0.1").setNoDelay();
    socket.on("data", ({ length }) => {
      transfer.bytes += length;
    });
    return { socket, target };
  }

  const proxy = createServer((incoming, outgoing) => {
    const upstream = openUpstream(incoming);
    if (!upstream) return void outgoing.destroy();
    const { method, headers } = incoming;
    const createConnection = () => upstream.socket;
    const forwarded = request({ method, headers, path: upstream.target, createConnection });
    forwarded.on("response", (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    forwarded.on("error", () => outgoing.destroy());
    outgoing.on("close", () => upstream.socket.destroy());
    incoming.pipe(forwarded);
  });

  proxy.on("upgrade", (incoming, browser) => {
    const upstream = openUpstream(incoming);
    if (!upstream) return void browser.destroy();
    const { socket, target } = upstream;
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}`);
    socket.write([`GET ${target} HTTP/1.1`, ...headers, "", ""].join("\r\n"));
    socket.on("error", () => browser.destroy());
    browser.on("error", () => socket.destroy());
    browser.pipe(socket).pipe(browser);
  });

  proxy.on("connection", (socket) => sockets.add(socket));
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${subPath}/`,
    /** In the order of their requests. */
    transfers,
    /** Drops the connection of each request for such a path, until `mend`. */
    cut(paths: RegExp) {
      isCut = (path) => paths.test(path);
    },
    mend() {
      isCut = () => false;
    },
    close() {
      for (const socket of sockets) socket.destroy();
      proxy.close();
    },
  };
}
