import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { smallRooms } from "../support/small_rooms.ts";
import { calmDesktop, eventually, startGame } from "../support/visitor.ts";

/** A headless browser's pages are always visible, so this one is hidden by pretence. */
const startHidden = `{
  let state = "hidden";
  Object.defineProperty(document, "visibilityState", { get: () => state });
  Object.defineProperty(document, "hidden", { get: () => state === "hidden" });
  globalThis.setVisibility = (next) => {
    state = next;
    document.dispatchEvent(new Event("visibilitychange"));
  };
}`;
declare function setVisibility(state: DocumentVisibilityState): void;

test("a hidden tab", async (t) => {
  const game = await startGame(t, smallRooms);
  const told: boolean[] = [];
  const ada = await game.open("?room=hall&at=5,4", calmDesktop, (page) => {
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => {
        const { type, active } = JSON.parse(String(payload));
        if (type === "looking") told.push(active);
      }),
    );
    return page.addInitScript(startHidden);
  });

  await t.test("says so when it joins", async () => {
    await ada.introduce("Ada");
    await ada.isIn("hall");
    await eventually(() => told, [false]);
  });

  await t.test("shows people where they are as soon as it is seen", async () => {
    const bo = await game.bot("Bo", { at: [1, 7] });
    await ada.standsOn([1, 7], bo.you);
    // The tab comes back at the worst moment: just as it hears of a walk, which is always late.
    await ada.ask(({ client, crowd }, id) => {
      client.on("walk", () => {
        setVisibility("visible");
        const now = client.now();
        const shown = crowd.players.get(id)?.motion.poseAt(now);
        document.body.dataset.gap = `${Number(shown?.x) - Number(client.positionOf(id, now)?.x)}`;
      });
    }, bo.you);
    await bo.move([9, 7]);
    await eventually(() => ada.page.locator("body").getAttribute("data-gap"), "0");
    await ada.standsOn([9, 7], bo.you);
    await eventually(() => told, [false, true]);
  });

  await t.test("says so when it is hidden again, and after a restart", async () => {
    await ada.ask(() => setVisibility("hidden"));
    await eventually(() => told, [false, true, false]);
    await game.restart(() => ada.sees("Reconnecting…"));
    await eventually(() => told, [false, true, false, false]);
  });
});

const heading = (page: Page, name: string) => page.getByRole("heading", { name }).waitFor();

test("a visitor from an address with too many sockets is told so, and gets in later", async (t) => {
  const most = 8;
  const set = { ...smallRooms.set, "limits.connections_per_address": most };
  const game = await startGame(t, { ...smallRooms, set });
  const bots = [];
  while (bots.length < most) bots.push(await game.bot("Bot"));

  const mei = await game.open("", { ...calmDesktop, locale: "zh-CN" });
  await mei.introduce("Mei");
  await heading(mei.page, "来自你所在网络的连接过多");
  await mei.page.context().close();

  const ada = await game.open("");
  await ada.introduce("Ada");
  await heading(ada.page, "Too many connections from your network");
  for (const bot of bots) bot.leave();
  await ada.isIn("hall");
});

test("a visitor to a full server is told so, and gets in later", async (t) => {
  const most = 16;
  const game = await startGame(t, {
    ...smallRooms,
    set: { ...smallRooms.set, "limits.connections": most },
  });
  const bots = [];
  while (bots.length < most) bots.push(await game.bot("Bot"));

  const ada = await game.open("");
  await ada.introduce("Ada");
  await heading(ada.page, "The server can't take anyone just now");
  for (const bot of bots) bot.leave();
  await ada.isIn("hall");
});

test("a proxy's own 503 doesn't pass for a full server", async (t) => {
  const game = await startGame(t, smallRooms);
  const ada = await game.open("", calmDesktop, async (page) => {
    await page.routeWebSocket(/\/ws/, (socket) => socket.close());
    await page.route(/\/ws$/, (route) =>
      route.fulfill({ status: 503, body: "<h1>No server</h1>" }),
    );
  });
  await ada.introduce("Ada");
  assert.match(
    (await ada.page.getByRole("alert").textContent()) ?? "",
    /^The server can't be reached/,
  );
});

test("a join that is put off doesn't pass for a server that is away", async (t) => {
  const game = await startGame(t, smallRooms);
  const refusal = { type: "error", code: "unavailable", message: "Too many searches wait." };
  const ada = await game.open("", calmDesktop, (page) =>
    page.routeWebSocket(/\/ws/, (socket) =>
      socket.onMessage((text) =>
        socket.send(JSON.stringify([{ ...refusal, re: JSON.parse(String(text)).id }])),
      ),
    ),
  );
  await ada.introduce("Ada");
  await heading(ada.page, "The server is busy");
});
