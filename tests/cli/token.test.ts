// Node's crypto judges what `plaza token` makes.

import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, verify } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, runPlaza } from "../support/plaza.ts";
import { Socket, serveRows } from "../support/socket.ts";

const secret = "the secret that a site shares with Plaza";
const env = { PLAZA_AUTH_JWT_SECRET: secret };

async function makeToken(args: string[]) {
  const { status, stdout, stderr } = await runPlaza(["token", ...args], { env });
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^[\w-]+\.[\w-]+\.[\w-]+\n$/);
  const [header = "", payload = "", signature = ""] = stdout.trim().split(".");
  const decode = (part: string) => JSON.parse(Buffer.from(part, "base64url").toString());
  return {
    algorithm: decode(header).alg,
    claims: decode(payload),
    message: Buffer.from(`${header}.${payload}`),
    signature: Buffer.from(signature, "base64url"),
  };
}

const keyFile = (pem: string | Buffer) => join(folderWith({ "key.pem": pem }), "key.pem");

test("signs the claims with the shared secret", async () => {
  const before = Date.now() / 1000;
  const token = await makeToken([
    ...["--id", "42", "--name", '艾达 "A"', "--role", "moderator", "--seconds", "600"],
    ...["--set", "auth.jwt_issuer=site"],
  ]);
  const { exp, ...claims } = token.claims;
  assert.equal(token.algorithm, "HS256");
  assert.deepEqual(token.signature, createHmac("sha256", secret).update(token.message).digest());
  assert.deepEqual(claims, {
    iss: "site",
    aud: "plaza",
    sub: "42",
    name: '艾达 "A"',
    role: "moderator",
  });
  assert.ok(exp >= before + 600 && exp <= Date.now() / 1000 + 601);
});

for (const [algorithm, { privateKey, publicKey }] of Object.entries({
  RS256: generateKeyPairSync("rsa", { modulusLength: 2048 }),
  ES256: generateKeyPairSync("ec", { namedCurve: "P-256" }),
})) {
  test(`signs with a private key for ${algorithm}`, async () => {
    const file = keyFile(privateKey.export({ type: "pkcs8", format: "pem" }));
    const token = await makeToken(["--name", "Ada", "--key", file]);
    const key = { key: publicKey, dsaEncoding: "ieee-p1363" } as const;
    assert.ok(verify("sha256", token.message, key, token.signature));
    assert.deepEqual(
      [token.algorithm, token.claims.sub, token.claims.role],
      [algorithm, "Ada", "visitor"],
    );
  });
}

test("a server with the same settings signs the bearer in", async (t) => {
  const server = await serveRows([".."], { env, set: { "auth.guests": false } });
  t.after(server.crash);
  const { stdout } = await runPlaza(["token", "--name", "Bo", "--role", "builder"], { env });
  const { welcome } = await Socket.join(server, { token: stdout.trim() });
  assert.deepEqual([welcome.players[0].name, welcome.role], ["Bo", "builder"]);
  await server.stop();
});

test("says what is wrong with its input", async () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const locked = privateKey.export({
    type: "pkcs8",
    format: "pem",
    cipher: "aes-128-cbc",
    passphrase: "sesame",
  });
  const cases: [string[], RegExp][] = [
    [[], /--id, --name or both/],
    [["--id", "1", "--role", "king"], /visitor, builder, moderator or admin, not "king"/],
    [["--id", "1", "--seconds", "0"], /--seconds must be 1 or more/],
    [["--id", "1", "--name", "a\u202eb"], /direction-override/],
    [["--id", "1", "--set", "auth.jwt_secret="], /nothing to sign with/],
    [["--id", "1", "--set", "auth.jwt_secret=short"], /32 bytes or more/],
    [["--id", "1", "--key", keyFile(locked)], /key\.pem: .* without a passphrase/],
  ];
  for (const [args, cause] of cases) {
    const { status, stdout, stderr } = await runPlaza(["token", ...args], { env });
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, cause);
  }
});
