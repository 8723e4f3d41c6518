// Signs people in, as a host's own site would.

import { createHmac } from "node:crypto";

export const jwtSecret = "a-secret-of-this-test-that-is-long-enough";

export function jwt(sub: string, claims: object = {}): string {
  const part = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const exp = Math.floor(Date.now() / 1000) + 3600;
  const signed = `${part({ alg: "HS256", typ: "JWT" })}.${part({ sub, name: sub, iss: "plaza", aud: "plaza", exp, ...claims })}`;
  return `${signed}.${createHmac("sha256", jwtSecret).update(signed).digest("base64url")}`;
}
