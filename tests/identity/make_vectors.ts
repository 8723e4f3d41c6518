// Prints vectors.json: keys and tokens from Node's crypto, which shares no code of ours.
//   node --import tsx tests/identity/make_vectors.ts > tests/auth/vectors.json

import { createHmac, generateKeyPairSync, type KeyObject, sign } from "node:crypto";

const secret = "the secret that a site shares with Plaza";
const claims = { iss: "site", aud: "plaza", exp: 2000, sub: "42", name: "艾达", role: "builder" };
const pairs = {
  rsa: generateKeyPairSync("rsa", { modulusLength: 2048 }),
  p256: generateKeyPairSync("ec", { namedCurve: "P-256" }),
  other_p256: generateKeyPairSync("ec", { namedCurve: "P-256" }),
  rsa1024: generateKeyPairSync("rsa", { modulusLength: 1024 }),
  p384: generateKeyPairSync("ec", { namedCurve: "P-384" }),
  ed25519: generateKeyPairSync("ed25519"),
};

const pemOf = (key: KeyObject, type: "spki" | "pkcs1" = "spki") =>
  key.export({ type, format: "pem" }).toString();
const mac = (key: string) => (message: Buffer) =>
  createHmac("sha256", key).update(message).digest();
const signer =
  (key: KeyObject, dsaEncoding: "der" | "ieee-p1363" = "ieee-p1363") =>
  (message: Buffer) =>
    sign("sha256", message, { key, dsaEncoding });

function token(alg: string, signature: (message: Buffer) => Buffer) {
  const message = [{ alg, typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${message}.${signature(Buffer.from(message)).toString("base64url")}`;
}

const vectors = {
  secret,
  keys: {
    ...Object.fromEntries(
      Object.entries(pairs).map(([name, pair]) => [name, pemOf(pair.publicKey)]),
    ),
    rsa_pkcs1: pemOf(pairs.rsa.publicKey, "pkcs1"),
  },
  good: {
    HS256: token("HS256", mac(secret)),
    RS256: token("RS256", signer(pairs.rsa.privateKey)),
    ES256: token("ES256", signer(pairs.p256.privateKey)),
  },
  bad: {
    "no algorithm": token("none", () => Buffer.alloc(0)),
    "another secret": token("HS256", mac(`${secret}!`)),
    "another key": token("ES256", signer(pairs.other_p256.privateKey)),
    "a public key as the secret": token("HS256", mac(pemOf(pairs.rsa.publicKey))),
    "RSA under another name": token("ES256", signer(pairs.rsa.privateKey)),
    "a MAC under another name": token("RS256", mac(secret)),
    "a signature in DER": token("ES256", signer(pairs.p256.privateKey, "der")),
    "a signature of zeros": token("ES256", () => Buffer.alloc(64)),
  },
};
console.log(JSON.stringify(vectors, null, 2));
