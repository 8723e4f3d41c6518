import assert from "node:assert/strict";
import { test } from "node:test";
import { link } from "../support/drawn_world.ts";
import { runPlaza } from "../support/plaza.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { call } from "../support/socket.ts";
import { eventually, next, startGame, Visitor } from "../support/visitor.ts";

const secret = "a-secret-of-thirty-two-bytes-or-more";
const options = { ...smallRooms, set: { ...smallRooms.set, "auth.jwt_secret": secret } };

async function tokenFor(name: string, role: string): Promise<string> {
  const claims = ["--id", name, "--name", name, "--role", role];
  const { stdout, stderr } = await runPlaza([
    "token",
    ...claims,
    "--set",
    `auth.jwt_secret=${secret}`,
  ]);
  return stdout.trim() || assert.fail(stderr);
}

test("a guest", async (t) => {
  const game = await startGame(t, options);
  const witness = await game.bot("Witness", { room: "lounge" });
  const others = () => [...witness.room.players.values()].filter(({ id }) => id !== witness.you);
  const ada = await game.open("?room=lounge&at=4,4");
  const { page } = ada;

  await t.test("picks a name and a look, and can change them", async () => {
    await page.getByLabel("Top, colour 4").check();
    await ada.introduce("Ada");
    await ada.isIn("lounge");
    await eventually(() => others()[0]?.look?.split("-")[2]?.[1], "3");
    await ada.press("Menu", "Name and look");
    await page.getByLabel("Top, colour 6").check();
    const [changed] = await Promise.all([next(witness, "changed"), ada.introduce("Ada L.")]);
    assert.deepEqual([changed.name, changed.look.split("-")[2]?.[1]], ["Ada L.", "5"]);
  });

  await t.test("every control has a name for screen readers", async () => {
    await ada.button("Emotes").click();
    const tree = await page.locator("main").ariaSnapshot();
    assert.match(tree, /button "Wave"/);
    assert.doesNotMatch(tree, /- (button|textbox|combobox|img|log|application)(:|$| \[)/m);
  });

  await t.test(
    "leaves with the page, and comes back as the same person in the same place",
    async () => {
      await ada.click([5, 0]);
      await ada.standsOn([5, 0]);
      const look = others()[0]?.look;
      await Promise.all([next(witness, "leave"), page.goto(`${game.url}/healthz`)]);
      await page.goto(game.url);
      await ada.isIn("lounge");
      await ada.standsOn([5, 0]);
      await eventually(
        () => others().map((player) => [player.name, player.look]),
        [["Ada L.", look]],
      );
    },
  );

  await t.test("has no twin in a second tab", async () => {
    const second = new Visitor(await page.context().newPage());
    await second.page.goto(game.url);
    await second.isIn("lounge");
    await ada.sees("another tab");
    await ada.press("Continue here");
    await ada.isIn("lounge");
    await second.sees("another tab");
    await witness.stop();
    assert.equal(others().length, 1);
    await second.page.close();
  });

  await t.test("can install the page, which opens without a network too", async () => {
    const devtools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    const errors = installabilityErrors.map(({ errorId }) => errorId);
    assert.deepEqual(
      errors.filter((id) => id !== "in-incognito"),
      [],
    );
    assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
    await page.context().setOffline(true);
    await page.reload();
    await ada.sees("The server can't be reached");
    await page.context().setOffline(false);
    await ada.isIn("lounge");
  });
});

test("a copy asks for its template's password too", async (t) => {
  const game = await startGame(t, options);
  await call(game, "POST", "/api/rooms", { template: "vault", id: "safe" });
  await call(game, "PATCH", "/api/rooms/safe/settings", { "room.password": "tulip" });
  const ada = await game.open("?room=safe");
  await ada.introduce("Ada");
  const give = async (password: string) => {
    await ada.page.getByLabel("Password").fill(password);
    await ada.page.keyboard.press("Enter");
  };
  await give("guess");
  await ada.sees("That isn't the password.");
  await give("tulip");
  await ada.sees("That's right, but this room has another password too.");
  await give("sesame");
  await ada.isIn("safe");
  await ada.reloadInto("safe");
});

test("a door and the directory ask for a copy's two passwords in turn", async (t) => {
  const game = await startGame(t, options);
  await call(game, "POST", "/api/rooms", {
    template: "vault",
    id: "safe",
    name: "Safe",
    listed: true,
  });
  await call(game, "PATCH", "/api/rooms/safe/settings", { "room.password": "tulip" });
  await link(game, "hall", [5, 6], "safe", [4, 3]);
  const give = async ({ page }: Visitor, password: string, answer?: string) => {
    await page.locator("[name=password]:focus").waitFor();
    await page.keyboard.type(password);
    await page.getByRole("button", { name: "Enter", exact: true }).click();
    if (!answer) return;
    await page.getByRole("alert").getByText(answer).waitFor();
    assert.equal(await page.locator("[name=password]").inputValue(), "");
  };

  await t.test("a slip in the second doesn't lose the first, or the door's entry", async () => {
    const ada = await game.visit("Ada", "hall", [5, 4]);
    await ada.click([5, 6]);
    await give(ada, "tulip", "another password");
    await give(ada, "sesam", "That isn't the password.");
    await give(ada, "sesame");
    await ada.isIn("safe");
    await ada.standsOn([4, 3]);
    await ada.reloadInto("safe");
  });

  await t.test("a first one that has been changed meanwhile is forgotten", async () => {
    const bo = await game.visit("Bo", "hall", [5, 4]);
    await bo.press(/^Rooms/, /^Safe/);
    await give(bo, "tulip", "another password");
    await call(game, "PATCH", "/api/rooms/safe/settings", { "room.password": "rose" });
    for (let slips = 0; slips < 3; slips++) await give(bo, "sesame", "That isn't the password.");
    await give(bo, "sesame", "another password");
    await give(bo, "rose");
    await bo.isIn("safe");
  });
});

test("an invitation to a closed room asks for its password once, or offers another", async (t) => {
  const game = await startGame(t, {
    ...options,
    set: { ...options.set, "rooms.vault.room.name": "The Vault" },
  });
  const ada = await game.open("?room=club");
  await ada.introduce("Ada");
  await ada.sees("That room is for members.");
  let sockets = 0;
  ada.page.on("websocket", () => sockets++);
  await ada.button("Go to another room").dblclick();
  await ada.isIn("hall");
  assert.equal(sockets, 1);
  await ada.page.goto(`${game.url}/?room=vault`);
  await ada.sees("The Vault needs a password");
  for (const password of ["guess", "sesame"]) {
    await ada.page.getByLabel("Password").fill(password);
    await ada.page.keyboard.press("Enter");
    if (password === "guess") await ada.sees("That isn't the password.");
  }
  await ada.isIn("vault");
  await ada.click([4, 3]);
  await ada.standsOn([4, 3]);
  await ada.reloadInto("vault");
  await ada.standsOn([4, 3]);
  await ada.click([1, 1]);
  await ada.isIn("hall");
  await ada.reloadInto("hall");
});

test("a moderator signs in by a link, and mutes, kicks and bans from the list", async (t) => {
  const game = await startGame(t, options);
  const token = await tokenFor("Mo", "moderator");
  const addresses: string[] = [];
  const mo = await game.open(`?room=club#token=${token}`, undefined, async (page) => {
    page.on("request", (request) => addresses.push(request.url().split("#")[0] ?? ""));
    page.on("websocket", (socket) => addresses.push(socket.url()));
  });
  await mo.isIn("club");
  assert.deepEqual(
    [...addresses, mo.page.url()].filter((url) => url.includes(token)),
    [],
  );
  await mo.press(/^Rooms/, /^hall/);
  await mo.isIn("hall");
  const pest = await game.visit("Pest", "hall", [3, 6]);

  async function moderate(action: string, reason: string, duration?: string): Promise<void> {
    await mo.press("People", "More", action);
    await mo.page.getByLabel("Reason").fill(reason);
    if (duration) await mo.page.getByLabel("For how long").selectOption(duration);
    await mo.press(action);
  }

  await mo.press("Menu");
  await mo.page.getByRole("link", { name: "Admin page" }).waitFor();
  await mo.press("Close");
  await pest.press("People", "More");
  assert.equal(await pest.button("Ban").count(), 0);
  await pest.page.keyboard.press("Escape");

  await moderate("Mute", "Too <b>loud</b>", "1 hour");
  await pest.sees(/“Too <b>loud<\/b>” Until /);
  await pest.page.getByRole("textbox", { name: "Message" }).fill("Hello?");
  await pest.page.keyboard.press("Enter");
  await pest.isTold("You are muted. “Too <b>loud</b>” Until ");
  await moderate("Unmute", "Thanks");
  await pest.sees("You can chat again");
  assert.equal(await pest.page.getByText("has muted you").count(), 0);
  await moderate("Kick", "Cool off");
  await pest.sees("You have been removed");
  await pest.sees("“Cool off”");
  await pest.press("Try again");
  await pest.isIn("hall");
  await moderate("Ban", "Enough", "For good");
  await pest.sees("“Enough” It has no end date.");
  await pest.page.reload();
  await pest.sees("You can't come in");
  await pest.sees("You are banned from this server. “Enough” It has no end date.");
});

test("a forged token is refused, and a guest hears the host's announcement", async (t) => {
  const game = await startGame(t, options);
  const ada = await game.open("#token=not.a.token");
  await ada.sees("That token is wrong, or has expired.");
  await ada.introduce("Ada");
  await ada.isIn("hall");
  await game.api("POST", "announcements", { text: "Cake at <five>" });
  await ada.page.locator(".notices").getByText("Cake at <five>").waitFor();
});
