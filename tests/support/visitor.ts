// Someone who plays the game in a browser, and the bots that they meet.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Client, type ClientEvents, type JoinOptions, type Tile } from "@plaza/sdk";
import type { BrowserContextOptions, Page } from "playwright-core";
import { WebSocket } from "ws";
import type { Game } from "../../clients/web/control/game.ts";
import { desktop, launchBrowser, openPage } from "./browser.ts";
import { adminToken, type ServerOptions, startServer, top } from "./plaza.ts";

const patienceMs = 60_000;

/** Reads again and again until the value is as expected. Pages have no event for most of these. */
export async function eventually<T>(read: () => T | Promise<T>, expected: NoInfer<T>) {
  const deadline = Date.now() + patienceMs;
  let value = await read();
  while (!isDeepStrictEqual(value, expected) && Date.now() < deadline) {
    await pause(40);
    value = await read();
  }
  assert.deepEqual(value, expected);
}

export function next<Type extends keyof ClientEvents>(client: Client, type: Type) {
  return new Promise<ClientEvents[Type]>((resolve, reject) => {
    setTimeout(() => reject(new Error(`No ${type} came.`)), patienceMs).unref();
    client.on(type, resolve);
  });
}

declare const noticesShown: string[];

const recordNotices = `{
  globalThis.noticesShown = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.matches?.(".notices")) addedNodes.forEach((node) => noticesShown.push(node.textContent));
    }
  }).observe(document, { childList: true, subtree: true });
}`;

export class Visitor {
  constructor(readonly page: Page) {}

  /** Runs `read` in the page, on the running game. */
  async ask<T, Given = undefined>(
    read: (game: Game, given: Given) => T | Promise<T>,
    given?: Given,
  ): Promise<T> {
    // The compiler of these tests wraps named functions in a call of __name.
    const call = `(${read})(plaza, ${JSON.stringify(given)})`;
    return this.page.evaluate(`{ const __name = (f) => f; ${call} }`);
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async sees(text: string | RegExp): Promise<void> {
    await this.page.getByText(text).first().waitFor();
  }

  /** Waits for a brief notice, which may have come and gone already. Each counts once. */
  async isTold(text: string): Promise<void> {
    await this.page.waitForFunction((text) => {
      const index = noticesShown.findIndex((shown) => shown.includes(text));
      return index >= 0 && noticesShown.splice(0, index + 1);
    }, text);
  }

  async introduce(name: string): Promise<void> {
    await this.page.locator("[name=name]").fill(name);
    await this.page.keyboard.press("Enter");
  }

  async isIn(room: string): Promise<void> {
    await eventually(() => this.page.evaluate("globalThis.plaza?.stage.room?.roomMap.room"), room);
    await eventually(() => this.ask(({ stage }) => stage.room?.people.visible.length !== 0), true);
  }

  async reloadInto(room: string): Promise<void> {
    await this.page.reload();
    await this.isIn(room);
  }

  /** Presses a button in someone's row of the People panel. */
  async choose(name: string, action: string): Promise<void> {
    await this.press("People");
    const row = this.page.getByRole("dialog").getByRole("group", { name });
    await row.getByRole("button", { name: action }).click();
  }

  async say(text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Message" }).fill(text);
    await this.page.keyboard.press("Enter");
    await this.line(text).waitFor({ state: "attached" });
  }

  /** The line of the chat log that has this text. */
  line(text: string) {
    return this.page.getByRole("log").locator("p", { hasText: text });
  }

  /** Presses and releases keys with no time between, which a busy machine would make a long press. */
  async tapKeys(...codes: string[]): Promise<void> {
    await this.ask((_, codes) => {
      for (const type of ["keydown", "keyup"]) {
        for (const code of codes) {
          const init = { code, key: code, bubbles: true, cancelable: true };
          document.activeElement?.dispatchEvent(new KeyboardEvent(type, init));
        }
      }
    }, codes);
  }

  id(): Promise<number> {
    return this.ask(({ client }) => client.you);
  }

  /** Where the page draws a player, and how: "3,4 stand se". */
  drawn(player?: number): Promise<string | undefined> {
    return this.ask(({ stage, client }, id) => {
      const avatar = stage.room?.people.avatarOf(id ?? client.you);
      return avatar && `${stage.room?.roomMap.projection.tileAt(avatar)} ${avatar.state}`;
    }, player);
  }

  async standsOn(tile: Tile, player?: number): Promise<void> {
    await eventually(async () => (await this.drawn(player))?.replace(/ \w+$/, ""), `${tile} stand`);
  }

  /** Where a tile is on the screen, once the camera has come to rest. */
  async pointOf(tile: Tile): Promise<[number, number]> {
    const read = () =>
      this.ask(async (game, tile) => {
        const before = JSON.stringify(game.pointOf(tile));
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        return before === JSON.stringify(game.pointOf(tile)) ? game.pointOf(tile) : undefined;
      }, tile);
    for (const deadline = Date.now() + patienceMs; Date.now() < deadline; ) {
      const point = await read();
      if (point) return [point.x, point.y];
    }
    assert.fail("The camera never came to rest.");
  }

  /** The middle of a tile, as pixels that can be compared. Names and speech are left out. */
  async pictureOf(tile: Tile): Promise<string> {
    const [x, y] = await this.pointOf(tile);
    const labels = this.page.locator(".labels");
    await labels.evaluate((element) => element.toggleAttribute("hidden"));
    const png = await this.page.screenshot({ clip: { x: x - 6, y: y - 6, width: 12, height: 12 } });
    await labels.evaluate((element) => element.toggleAttribute("hidden"));
    return png.toString("base64");
  }

  /** A room fades in, and a picture that is taken meanwhile differs from every later one. */
  skipFadeIn(): Promise<void> {
    return this.page.locator(".world").evaluate((world) => {
      for (const animation of world.getAnimations()) animation.finish();
    });
  }

  /** How many frames the page draws while the browser offers it `offered`. */
  framesDrawnOf(offered: number): Promise<number> {
    return this.ask(async ({ stage }, offered) => {
      const before = stage.framesDrawn;
      for (let i = 0; i < offered; i++) await new Promise(requestAnimationFrame);
      return stage.framesDrawn - before;
    }, offered);
  }

  /** Stops the page's view of the server's clock, so that speech and gestures don't run out. */
  async holdClock(): Promise<() => Promise<unknown>> {
    await this.ask(({ client }) => {
      const now = client.now();
      client.now = () => now;
    });
    return () => this.ask(({ client }) => Reflect.deleteProperty(client, "now"));
  }

  async click(tile: Tile): Promise<void> {
    await this.page.mouse.click(...(await this.pointOf(tile)));
  }

  async tap(tile: Tile): Promise<void> {
    await this.page.touchscreen.tap(...(await this.pointOf(tile)));
  }

  /** Puts fingers down at the first set of points, and moves them through the others. */
  async touch(...stages: [number, number][][]): Promise<void> {
    const device = await this.page.context().newCDPSession(this.page);
    for (const [stage, points] of stages.entries()) {
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await device.send("Input.dispatchTouchEvent", {
        type: stage ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await device.detach();
  }
}

/** With less motion a page draws far fewer frames, which a machine without a GPU is glad of. */
export const calmDesktop = { ...desktop, reducedMotion: "reduce" } satisfies BrowserContextOptions;

/** A server and a browser for one test, which fails if a page has had an error. */
export async function startGame(
  t: TestContext,
  options: ServerOptions = {},
  otherSites: string[] = [],
  browserFlags: string[] = [],
) {
  const paths = {
    "paths.web": join(top, "clients/web/dist"),
    "paths.town": join(top, "town"),
  };
  const settings = { ...options, set: { ...paths, ...options.set } };
  let server = await startServer(settings);
  const browser = await launchBrowser(browserFlags).catch(async (error) => {
    await server.stop();
    throw error;
  });
  const bots: Client[] = [];
  const problemsOfPages: string[][] = [];
  t.after(async () => {
    for (const bot of bots) bot.leave();
    await browser.close();
    await server.stop();
    assert.deepEqual(problemsOfPages.flat(), []);
  });

  /** `address` may be relative to the server. */
  async function open(
    address: string,
    device: BrowserContextOptions = calmDesktop,
    prepare?: (page: Page) => Promise<unknown>,
  ) {
    const { page, problems } = await openPage(
      browser,
      new URL(address, server.url).href,
      device,
      async (page) => {
        await page.addInitScript(recordNotices);
        await prepare?.(page);
      },
      [server.url, ...otherSites].map((site) => new URL(site).host),
    );
    problemsOfPages.push(problems);
    return new Visitor(page);
  }

  return {
    open,
    url: server.url,
    port: server.port,

    async restart(meanwhile: () => Promise<unknown>, how: "stop" | "crash" = "stop") {
      await server[how]();
      await meanwhile();
      server = await startServer({ ...settings, port: server.port, data: server.data });
    },

    /** `kill -9`, and a new start on the same data. */
    async crash(): Promise<void> {
      await server.crash();
      server = await startServer({ ...settings, port: server.port, data: server.data });
    },

    /** Calls a route as the admin, and fails if it is refused. */
    async api<Answer = void>(method: string, path: string, body?: object): Promise<Answer> {
      const response = await fetch(`${server.url}/api/${path}`, {
        method,
        headers: { Authorization: `Bearer ${adminToken}`, "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      assert.ok(response.ok, `${method} ${path}: ${text}`);
      return text ? JSON.parse(text) : (undefined as Answer);
    },

    async visit(name: string, room: string, at: Tile, device?: BrowserContextOptions) {
      const visitor = await open(`?room=${room}&at=${at}`, device);
      await visitor.introduce(name);
      await visitor.isIn(room);
      return visitor;
    },

    async bot(name: string, options: JoinOptions = {}): Promise<Client> {
      const client = await Client.join(server.url, { name, WebSocket, ...options });
      bots.push(client);
      return client;
    },
  };
}
