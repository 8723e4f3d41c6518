// What the page downloads, and when. All of it happens under a sub-path.
import assert from "node:assert/strict";
import { cpSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { avatars } from "../../clients/web/data/looks.ts";
import { folderWith, mapOf, type ServerOptions, top } from "../support/plaza.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, next, startGame, type Visitor } from "../support/visitor.ts";
import { bytesOf, startMeteredProxy } from "../web/metered_proxy.ts";

const small = { viewport: { width: 480, height: 360 }, reducedMotion: "reduce" } as const;
const [imagesOfSquare, imagesOfCafe] = [8, 5];
const avatarSheets = avatars.layers.flatMap(({ sheets }) => sheets).length;

async function startMeteredGame(t: TestContext, options?: ServerOptions) {
  const game = await startGame(t, options);
  const proxy = await startMeteredProxy(game.port);
  t.after(() => proxy.close());
  return {
    game,
    proxy,
    open: (query = "") => game.open(proxy.url + query, small),
    requested: (paths: RegExp) =>
      proxy.transfers.map(({ path }) => path).filter((path) => paths.test(path)),
  };
}

/** Waits until so many of the page's downloads of such addresses have ended, well or badly. */
function hasFetched({ page }: Visitor, addresses: RegExp, count = 1): Promise<void> {
  const names = () => performance.getEntriesByType("resource").map(({ name }) => name);
  const fetched = async () => (await page.evaluate(names)).filter((name) => addresses.test(name));
  return eventually(async () => (await fetched()).length >= count, true);
}

test("the town takes under 1.2 MB, nearly all of it before Enter", async (t) => {
  const { proxy, open, requested } = await startMeteredGame(t);
  const ada = await open();
  await hasFetched(ada, /images|avatar-|stage\.js/, imagesOfSquare + avatarSheets + 1);
  await ada.page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  const beforeEnter = bytesOf(proxy.transfers);

  await ada.introduce("Ada");
  await ada.isIn("square");
  // Each is asked for once more, to see that it hasn't changed.
  await hasFetched(ada, /images/, 2 * imagesOfSquare);
  const inAll = bytesOf(proxy.transfers);
  assert.ok(inAll < 1_200_000, `${inAll} bytes in all`);
  assert.ok(inAll - beforeEnter < 20_000, `${inAll - beforeEnter} bytes after Enter`);
  assert.deepEqual(requested(/furniture/), []);
});

test("the room that is preloaded", async (t) => {
  const { open, proxy, requested } = await startMeteredGame(t, smallRooms);
  t.beforeEach(() => void proxy.transfers.splice(0));

  await t.test("is that of an invitation, and later the one that the guest was in", async () => {
    const ada = await open("?room=lounge");
    await hasFetched(ada, /lounge\/map/);
    await ada.introduce("Ada");
    await ada.isIn("lounge");
    // With no socket there is no welcome, so only a preload can ask for a map.
    await ada.page.routeWebSocket(/ws/, () => {});
    await ada.page.reload();
    await hasFetched(ada, /lounge\/map/);
    assert.deepEqual(requested(/hall/), []);
    await ada.page.close();
  });

  await t.test("is none if the invitation is to a closed room", async () => {
    const ada = await open("?room=vault");
    await ada.introduce("Ada");
    await ada.page.getByLabel("Password").fill("sesame");
    assert.deepEqual(requested(/map$/), []);
    await ada.page.keyboard.press("Enter");
    await ada.isIn("vault");
  });

  await t.test("is downloaded again if it was refused, and nothing is said of that", async () => {
    const ada = await open("healthz");
    const refusal = { status: 403, json: { code: "members_only", message: "It has just closed." } };
    await ada.page.route("**/map", (route) => route.fulfill(refusal), { times: 1 });
    await ada.page.goto(`${proxy.url}?room=hall`);
    await hasFetched(ada, /hall\/map/);
    await ada.introduce("Ada");
    await ada.isIn("hall");
    const notices = await ada.page.evaluate<string[]>("noticesShown");
    assert.doesNotMatch(notices.join(), /members|map/i);
  });
});

test("a newcomer preloads the default room", async (t) => {
  const set = { ...smallRooms.set, "rooms.default": "lounge" };
  const { open, requested } = await startMeteredGame(t, { ...smallRooms, set });
  const ada = await open();
  await hasFetched(ada, /lounge\/map/);
  assert.deepEqual(requested(/hall/), []);
});

test("a preload of the wrong room does no harm", async (t) => {
  const { "rooms.default": _, ...set } = smallRooms.set;
  const { game, open } = await startMeteredGame(t, { ...smallRooms, set });
  const ada = await open();
  await hasFetched(ada, /hall\/map/);
  await game.api("PATCH", "rooms/hall/settings", { "room.access": "members" });
  await ada.introduce("Ada");
  await ada.isIn("lounge");
  assert.equal(await ada.ask(({ stage }) => stage.room?.map.terrain.width), 6);
});

test("a map that has changed since the preload is replaced", async (t) => {
  const folder = folderWith({ "yard.map": mapOf(["....", "...."]) });
  const { game, open } = await startMeteredGame(t, { maps: [folder] });
  const ada = await open();
  await hasFetched(ada, /yard\/map/);
  const reloaded = next(await game.bot("Bo"), "welcome");
  writeFileSync(join(folder, "yard.map"), mapOf(["......", "......"]));
  await reloaded;

  await ada.introduce("Ada");
  await ada.isIn("yard");
  await eventually(() => ada.ask(({ stage }) => stage.room?.map.terrain.width), 6);
});

test("so is a map of which only an image has changed", async (t) => {
  const folder = folderWith();
  cpSync(join(top, "town"), folder, { recursive: true });
  const map = join(folder, "cafe.tmj");
  const { game, open } = await startMeteredGame(t, { maps: [map] });
  const ada = await open();
  await hasFetched(ada, /images/, imagesOfCafe);
  const reloaded = next(await game.bot("Bo"), "welcome");
  const rugs = readFileSync(join(folder, "tilesets/rugs.png"));
  writeFileSync(join(folder, "tilesets/rugs.png"), Buffer.concat([rugs, Buffer.from("new")]));
  utimesSync(map, new Date(), new Date());
  await reloaded;

  await ada.introduce("Ada");
  await ada.isIn("cafe");
  const isShownAsServed = async () => {
    const tags = await ada.ask(({ stage }) => [...(stage.room?.roomMap.files.tags ?? [])]);
    const served = await Promise.all(tags.map(([address]) => fetch(`${game.url}/${address}`)));
    return served.every(({ headers }, index) => headers.get("ETag") === tags[index][1]);
  };
  await eventually(isShownAsServed, true);
});

test("the entrance needs neither the stage nor the art, and both are tried again", async (t) => {
  const { proxy, open } = await startMeteredGame(t, smallRooms);
  proxy.cut(/stage\.js|avatar-|map$/);
  const ada = await open();
  await ada.introduce("Ada");
  await ada.sees("This page keeps trying");
  proxy.mend();
  await ada.isIn("hall");
});

test("furniture is fetched when there is some, for one projection, until it comes", async (t) => {
  const { game, proxy, open, requested } = await startMeteredGame(t, smallRooms);
  const ada = await open("?room=hall&at=5,4");
  await ada.introduce("Ada");
  await ada.isIn("hall");
  await ada.skipFadeIn();
  const bare = await ada.pictureOf([7, 4]);

  proxy.cut(/furniture/);
  await game.api("PATCH", "rooms/hall/tiles", { tiles: [{ at: [7, 4], furniture: "rug" }] });
  await hasFetched(ada, /furniture/);
  proxy.mend();
  await eventually(async () => (await ada.pictureOf([7, 4])) !== bare, true);
  assert.deepEqual(requested(/furniture/), ["/art/furniture-orthogonal.png"]);
});
