// What the tests of a deployment share: certificates, HTTPS from a chosen address, other programs.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { type RequestOptions, request } from "node:https";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { folderWith } from "../support/plaza.ts";

export const run = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

/** A new self-signed certificate for 127.0.0.1. */
export function makeCertificate() {
  const folder = folderWith();
  const [certificate, key] = [join(folder, "fullchain.pem"), join(folder, "privkey.pem")];
  run(
    "openssl",
    ...["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"],
    ...["-subj", "/CN=Plaza test", "-addext", "subjectAltName=IP:127.0.0.1"],
    ...["-out", certificate, "-keyout", key],
  );
  const settings = { "tls.certificate": certificate, "tls.key": key };
  return { folder, certificate, key, settings, ca: readFileSync(certificate) };
}

/** Unlike fetch, this can be told whom to trust and which address to come from. */
export async function https(url: string, options: RequestOptions, body?: string) {
  const asking = request(url, { agent: false, ...options }).end(body);
  const [response] = (await once(asking, "response")) as [IncomingMessage];
  const text = (await buffer(response)).toString();
  return { status: response.statusCode, headers: response.headers, text };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a program, and waits until it has printed `ready` on either stream. */
export async function startProgram(
  command: string,
  args: string[],
  ready: RegExp,
  options: { env?: Record<string, string>; cwd?: string } = {},
) {
  const env = { PATH: process.env.PATH, ...options.env };
  const child = spawn(command, args, { cwd: options.cwd, env });
  process.once("exit", () => child.kill());
  const ended = once(child, "close").then(([status]) => status as number | null);
  let output = "";
  let deadline: NodeJS.Timeout | undefined;
  const match = await new Promise<RegExpMatchArray>((found, failed) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const match = output.match(ready);
        if (match) found(match);
      });
    }
    const fail = () => failed(new Error(`${command} never printed ${ready}:\n${output}`));
    ended.then(fail, failed);
    deadline = setTimeout(() => child.kill() && fail(), 120_000).unref();
  });
  clearTimeout(deadline);
  return {
    match,
    ended,
    /** Sends SIGTERM, and gives the exit status. */
    stop() {
      child.kill();
      return ended;
    },
  };
}
