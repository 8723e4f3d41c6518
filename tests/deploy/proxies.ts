// Debian's nginx and Caddy with the shipped configurations, changed only in addresses and paths.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith, top } from "../support/plaza.ts";
import { eventually } from "../support/visitor.ts";
import { freePort, https, makeCertificate, run, startProgram } from "./support.ts";

export interface Proxy {
  origin: string;
  ca: Buffer;
  stop(): Promise<unknown>;
}

const shipped = (name: string) => join(top, "packaging/proxy", name);

function unpacked(name: string, folder: string): string {
  run(join(top, "scripts/unpack"), name);
  return join(top, "build/unpacked", name, folder, name);
}

export async function startNginx(configuration: string, upstream: number): Promise<Proxy> {
  const program = unpacked("nginx", "usr/sbin");
  const port = await freePort();
  const { folder: certificates, ca } = makeCertificate();
  const site = readFileSync(shipped(configuration), "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:8080", `127.0.0.1:${upstream}`)
    .replaceAll(/\/etc\/letsencrypt\/live\/[^/]+/g, certificates);
  const temporary = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"];
  const folder = folderWith({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; error_log stderr notice;
      events {}
      http { access_log off; ${temporary.map((use) => `${use}_temp_path ${use};`).join(" ")}
      ${site} }`,
  });
  const args = ["-e", "stderr", "-p", folder, "-c", "nginx.conf"];
  const { stop } = await startProgram(program, args, /getrlimit/);
  return { origin: `https://127.0.0.1:${port}`, ca, stop };
}

export async function startCaddy(configuration: string, upstream: number): Promise<Proxy> {
  const program = unpacked("caddy", "usr/bin");
  const origin = `https://127.0.0.1:${await freePort()}`;
  // Caddy issues the certificate itself, and leaves this machine's ports and trust alone.
  const options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"];
  const home = folderWith({
    Caddyfile: ["{", ...options, "auto_https disable_redirects", "}"]
      .concat(readFileSync(shipped(configuration), "utf8"))
      .join("\n"),
  });
  const { stop } = await startProgram(program, ["run"], /certificate obtained successfully/, {
    cwd: home,
    env: { HOME: home, SITE: origin, UPSTREAM: `127.0.0.1:${upstream}` },
  });
  const ca = readFileSync(join(home, ".local/share/caddy/pki/authorities/local/root.crt"));
  await eventually(() => https(origin, { ca }).then(Boolean, String), true);
  return { origin, ca, stop };
}
