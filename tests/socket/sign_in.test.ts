// Signing in at a provider, with all that can go wrong. The browser tests use a real one.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { makeCertificate } from "../deploy/support.ts";
import { CookieJar, siteUrl } from "../support/cookie_jar.ts";
import { eventually } from "../support/eventually.ts";
import { type FakeProvider, newKey, startFakeProvider } from "../support/fake_provider.ts";
import { jwt, jwtSecret } from "../support/members.ts";
import { folderWith, refusalToStart, type ServerOptions, startServer } from "../support/plaza.ts";
import { call, openRooms, Socket } from "../support/socket.ts";

const maps = [openRooms("hall")];

async function serve(t: TestContext, options: ServerOptions = {}, given?: FakeProvider) {
  const provider = given ?? (await startFakeProvider());
  const set = { ...provider.settings, "site.url": `${siteUrl}/`, ...options.set };
  const server = await startServer({ maps, ...options, set });
  t.after(() => provider.stop());
  t.after(() => server.stop());
  return { provider, server, jar: new CookieJar(server) };
}

test("a teacher signs in, is a moderator by their group, and returns to their invitation", async (t) => {
  const { provider, server, jar } = await serve(t, { set: { "auth.roles": "Teachers=moderator" } });
  provider.claims = { sub: "ada" };
  provider.userInfo = { preferred_username: "ada.l", groups: ["/Teachers", "admin", "Year 9"] };
  assert.equal((await jar.fetch("/api/site")).body.sign_in, `${siteUrl}/api/sign-in`);
  assert.match(
    (await jar.fetch("/api/sign-in")).location,
    /scope=openid%20profile%20email%20groups&/,
  );

  assert.equal(await jar.signIn("?room=hall&at=1,2"), "?room=hall&at=1,2");
  const { body } = await jar.session();
  assert.deepEqual(
    [body.name, body.role, body.tags],
    ["ada.l", "moderator", ["teachers", "year 9"]],
  );
  assert.equal((await Socket.join(server, { token: body.token })).welcome.role, "moderator");

  const bye = new URL((await jar.signOut()).body.url);
  assert.deepEqual(
    [bye.pathname, bye.searchParams.get("post_logout_redirect_uri")],
    ["/bye", `${siteUrl}/`],
  );
});

test("one address's codes leave the provider free for others' sign-ins", async (t) => {
  const { provider, jar } = await serve(t);
  const back = await jar.visitProvider();
  const held: ServerResponse[] = [];
  const refuse = (response: ServerResponse) => response.writeHead(400).end("{}");
  provider.instead["/token"] = (_, response) => held.push(response);
  const flood = Array.from({ length: 40 }, () => jar.fetch(back));
  await eventually(() => assert.ok(held.length >= 8, "Too few calls have come."));

  assert.match((await jar.fetch("/api/sign-in")).location, /\/authorize\?/);
  assert.equal(held.length, 8);
  provider.instead["/token"] = (_, response) => refuse(response);
  held.forEach(refuse);
  await Promise.all(flood);
});

test("it returns only to our own pages", async (t) => {
  const { jar } = await serve(t);
  assert.equal(await jar.signIn("admin#/rooms"), "admin#/rooms");
  for (const to of ["//evil.invalid", "https://evil.invalid", "../x", "\\evil", "?a\r\nX: y"]) {
    assert.equal(await jar.signIn(to), "");
  }
});

test("an attempt is good once, in the browser that began it, and beside another tab's", async (t) => {
  const { server, jar } = await serve(t);
  const [first, second] = [await jar.visitProvider("?room=a"), await jar.visitProvider("?room=b")];
  const victim = new CookieJar(server);
  await victim.visitProvider();
  assert.equal((await victim.fetch(first)).location, `${siteUrl}/?room=a&sign_in_failed=expired`);
  assert.equal((await victim.session()).status, 204);

  assert.equal((await jar.fetch(first)).location, `${siteUrl}/?room=a`);
  assert.equal((await jar.fetch(second)).location, `${siteUrl}/?room=b`);
  assert.match((await jar.fetch(second)).location, /sign_in_failed=expired$/);
  assert.match(
    (await jar.fetch(first.replace("state=", "state=x"))).location,
    /\/\?sign_in_failed=expired$/,
  );
  const cancelled = first.replace(/code=[^&]*/, "error=access_denied");
  assert.match((await jar.fetch(cancelled)).location, /sign_in_failed=denied$/);
});

test("an ID token that isn't for this attempt signs nobody in", async (t) => {
  const { provider, server, jar } = await serve(t);
  const wrong = [
    { nonce: "x" },
    { aud: "shop" },
    { aud: ["plaza", "shop"], azp: "shop" },
    { iss: "x" },
    { exp: 1 },
  ];
  for (const claims of wrong) {
    provider.claims = { sub: "ada", ...claims };
    assert.equal(await jar.signIn("admin#/x"), "admin?sign_in_failed=misconfigured#/x");
  }
  provider.claims = { sub: "ada" };
  provider.userInfo = { sub: "bo" };
  assert.equal(await jar.signIn(), "?sign_in_failed=misconfigured");
  assert.equal((await jar.session()).status, 204);
  await server.logged(/sign-in failed.*about someone else/);
});

test("only verified addresses at the host's domains, and nobody who is banned", async (t) => {
  const { provider, server, jar } = await serve(t, {
    set: { "auth.email_domains": "school.example" },
  });
  provider.claims = { sub: "ada", email: "ada@school.example" };
  provider.userInfo = { email: "ada@elsewhere.example", email_verified: true };
  assert.equal(await jar.signIn(), "?sign_in_failed=domain");
  provider.userInfo.email = provider.claims.email;
  assert.equal(await jar.signIn(), "");
  await call(server, "POST", "/api/people/member:ada/sanctions", { action: "ban" });
  assert.equal(await jar.signIn(), "?sign_in_failed=banned");
});

test("keys rotate, and those who are signed in stay so", async (t) => {
  const { provider, server, jar } = await serve(t);
  await jar.signIn();
  provider.keys = [newKey("RS256")];
  assert.equal(await new CookieJar(server).signIn(), "");
  assert.equal((await jar.session()).status, 200);
});

test("a provider that hangs, floods or is down holds up nobody, and newcomers are told", async (t) => {
  const { provider, server, jar } = await serve(t);
  await jar.signIn();
  const newcomer = new CookieJar(server);
  const hanging = new Promise((resolve) => {
    provider.instead["/token"] = resolve;
  });
  const attempt = newcomer.signIn();
  await hanging;
  const inside = await Socket.join(server, { token: (await jar.session()).body.token });
  assert.equal(await Promise.race([attempt, "waiting"]), "waiting");
  assert.equal(await attempt, "?sign_in_failed=provider_down");

  provider.instead["/token"] = (_, response) => response.end(" ".repeat(2 << 20));
  assert.equal(await newcomer.signIn(), "?sign_in_failed=provider_down");
  await server.logged(/over 1048576 bytes/);

  provider.stop();
  assert.equal(await newcomer.signIn(), "?sign_in_failed=provider_down");
  assert.equal((await inside.ask({ type: "say", text: "Still here" })).type, "said");
  assert.deepEqual((await jar.signOut()).body, {});
});

test("a provider's certificate is verified", async (t) => {
  const { settings } = makeCertificate();
  const [cert, key] = [
    readFileSync(settings["tls.certificate"]),
    readFileSync(settings["tls.key"]),
  ];
  const provider = await startFakeProvider({ cert, key });
  const doubting = await serve(t, {}, provider);
  assert.match((await doubting.jar.fetch("/api/sign-in")).location, /provider_down$/);
  await doubting.server.logged(/sign-in failed.*certificate/);
  const env = { SSL_CERT_FILE: settings["tls.certificate"] };
  const trusting = await serve(t, { env }, provider);
  assert.match((await trusting.jar.fetch("/api/sign-in")).location, /\/authorize\?/);
});

test("settings that can't work keep the server from starting", async () => {
  const oidc = { "auth.oidc_client_id": "plaza", "site.url": siteUrl };
  const cases: [ServerOptions["set"], RegExp][] = [
    [{ "auth.oidc_issuer": "https://id.invalid" }, /needs all of/],
    [{ ...oidc, "auth.oidc_issuer": "http://id.invalid" }, /must be an https address/],
    [{ "auth.jwks_url": "http://id.invalid/keys" }, /must be an https address/],
    [{ "site.url": "example.org" }, /site.url must be an address/],
    [{ "auth.roles": "Teachers=boss" }, /GROUP=ROLE/],
  ];
  for (const [set, message] of cases) assert.match(await refusalToStart({ maps, set }), message);
});

test("published keys are fetched when none fits, but not for each forgery", async (t) => {
  const provider = await startFakeProvider();
  const { server } = await serve(t, { set: { "auth.jwks_url": `${provider.url}/keys` } }, provider);
  const claims = { iss: "plaza", aud: "plaza", sub: "ada" };
  const answerTo = async (key: ReturnType<typeof newKey>) => {
    const answer = await Socket.tryJoin(server, { token: key.sign(claims) });
    return answer.code ?? answer.type;
  };
  const [old] = provider.keys;
  assert.equal(await answerTo(old), "welcome");
  provider.keys = [newKey("RS256")];
  assert.equal(await answerTo(provider.keys[0]), "welcome");

  provider.instead["/keys"] = (_, response) => response.writeHead(503).end();
  assert.equal(await answerTo(old), "unavailable");
  assert.equal(await answerTo(provider.keys[0]), "welcome");
  for (let i = 0; i < 30; i++) assert.notEqual(await answerTo(old), "welcome");
  assert.ok(provider.asked.length < 10);
});

test("SIGHUP reads the key files again, and a key that is gone ends its sessions", async (t) => {
  const [old, next] = [newKey(), newKey()];
  const file = join(folderWith({ "keys.pem": old.pem }), "keys.pem");
  const { server } = await serve(t, { set: { "auth.jwt_public_keys": file } });
  const replaceWith = async (pem: string, outcome: RegExp) => {
    const from = server.output.stderr.length;
    writeFileSync(file, pem);
    server.child.kill("SIGHUP");
    await server.logged(outcome, from);
  };
  const claims = { iss: "plaza", aud: "plaza" };
  const ada = await Socket.join(server, { token: old.sign({ ...claims, sub: "ada" }) });
  await replaceWith(old.pem + next.pem, /keys reloaded/);
  const bo = await Socket.join(server, { token: next.sign({ ...claims, sub: "bo" }) });
  await replaceWith("", /old ones stay/);
  await ada.now();
  await replaceWith(next.pem, /keys reloaded/);
  assert.equal(await ada.closed, 1012);
  await bo.now();
});

test("an id stays with the issuer that first vouched for it, unless the host links them", async (t) => {
  const set = { "auth.jwt_secret": jwtSecret };
  const { provider, server, jar } = await serve(t, { set });
  await jar.signIn();
  await call(server, "PUT", "/api/people/member:ada/role", { role: "admin" });
  assert.equal((await call(server, "GET", "/api/me", undefined, jwt("ada"))).status, 401);
  assert.equal((await Socket.tryJoin(server, { token: jwt("ada") })).code, "bad_token");
  await Socket.join(server, { token: jwt("bo") });
  provider.claims = { sub: "bo" };
  assert.equal(await new CookieJar(server).signIn(), "?sign_in_failed=misconfigured");
  await server.logged(/sign-in failed.*auth.linked_issuers/);
  await server.stop();

  const other = await serve(t, { data: server.data });
  assert.equal(await other.jar.signIn(), "?sign_in_failed=misconfigured");
  await other.server.stop();

  const linked = { "auth.linked_issuers": `${provider.url}/` };
  const moved = await serve(t, { data: server.data, set: linked });
  await moved.jar.signIn();
  assert.equal((await moved.jar.session()).body.role, "admin");
});

test("after a sign-out or a wrong account, the provider is to ask who it is", async (t) => {
  const { provider, jar } = await serve(t, { set: { "auth.email_domains": "school.example" } });
  const prompt = async () =>
    new URL((await jar.fetch("/api/sign-in")).location).searchParams.get("prompt");
  assert.equal(await prompt(), null);
  await jar.signIn();
  assert.equal(await prompt(), "login");
  provider.claims = { sub: "ada", email: "ada@school.example", email_verified: true };
  await jar.signIn();
  assert.equal(await prompt(), null);
  await jar.signIn();
  await jar.signOut();
  assert.equal(await prompt(), "login");
});

test("signing in as another ends the session that it replaces, once it has worked", async (t) => {
  const { provider, server, jar } = await serve(t);
  await jar.signIn();
  const ada = await Socket.join(server, { token: (await jar.session()).body.token });
  await jar.visitProvider();
  assert.equal((await jar.session()).status, 200);
  provider.claims = { sub: "bo" };
  await jar.signIn();
  assert.equal((await jar.session()).status, 200);
  assert.equal(await ada.closed, 4005);
});
