import assert from "node:assert/strict";
import { test } from "node:test";
import { type Box, overlaps } from "../../clients/web/data/geometry.ts";
import { phone } from "../support/browser.ts";
import { places, smallRooms } from "../support/small_rooms.ts";
import { eventually, next, startGame } from "../support/visitor.ts";

const options = {
  ...smallRooms,
  set: { ...smallRooms.set, "chat.nearby_tiles": 3, "limits.chat_per_minute": 0 },
};

test("chat on a desktop", async (t) => {
  const game = await startGame(t, options);
  const near = await game.bot("Near", { at: [4, 6] });
  const far = await game.bot("Far", { at: [13, 0] });
  await far.say("Said before Ada came");
  const ada = await game.visit("Ada", "hall", [5, 5]);
  const { keyboard } = ada.page;
  const input = ada.page.getByRole("textbox", { name: "Message" });
  const log = ada.page.getByRole("log");

  async function send(text: string): Promise<void> {
    await input.fill(text);
    await input.press("Enter");
    await log.getByText(text).waitFor({ state: "attached" });
  }

  /** What a bot has heard, once all that was sent to it before has arrived. */
  async function heard(bot: typeof far, text: string) {
    await bot.stop();
    return bot.room.history.find((line) => line.text === text)?.scope;
  }

  const releaseClock = await ada.holdClock();

  await t.test("the log has recent history", async () => {
    await ada.press("Chat history");
    await log.getByText("Said before Ada came").waitFor();
    await ada.press("Chat history");
  });

  await t.test("by keyboard alone, any text arrives as typed and is shown as text", async () => {
    const text = '<img src=x> 你好 👩‍👩‍👧 שלום  "wasd"';
    await ada.page.getByRole("application").press("Enter");
    const [typing] = await Promise.all([next(far, "typing"), keyboard.insertText(text)]);
    assert.equal(typing.active, true);
    const [said] = await Promise.all([next(far, "said"), keyboard.press("Enter")]);
    assert.equal(said.text, text);
    await eventually(() => ada.page.locator(".mine .bubble").textContent(), text);
    assert.equal(await log.locator(".text").last().textContent(), text);
    assert.equal(await ada.page.locator("img[src=x]").count(), 0);
  });

  await t.test("Enter in an IME's composition doesn't send", async () => {
    const ime = await ada.page.context().newCDPSession(ada.page);
    await ime.send("Input.imeSetComposition", {
      text: "nihao",
      selectionStart: 5,
      selectionEnd: 5,
    });
    const enter = { key: "Enter", code: "Enter", text: "\r", windowsVirtualKeyCode: 229 };
    await ime.send("Input.dispatchKeyEvent", { type: "keyDown", ...enter });
    await ime.send("Input.insertText", { text: "你好" });
    await keyboard.press("Enter");
    await eventually(() => heard(far, "你好"), "room");
    assert.equal(await heard(far, "nihao"), undefined);
  });

  await t.test("others' typing, speech and emotes show above them", async () => {
    const tag = ada.page.locator(".tag", { hasText: "Near" });
    await near.setTyping(true);
    await tag.locator(".typing").waitFor();
    await near.say("Hello, Ada");
    await tag.getByText("Hello, Ada").waitFor();
    assert.equal(await tag.locator(".typing").isVisible(), false);
    await Promise.all([tag.getByText("❤️").waitFor(), near.emote("heart")]);
    const [emoted] = await Promise.all([
      next(near, "emoted"),
      ada.press("Emotes", "Dance", "Emotes"),
    ]);
    assert.equal(emoted.gesture, "dance");
  });

  await t.test("no bubble covers another, and the emotes don't cover the log", async () => {
    const apart = async (selector: string) => {
      const boxes: Box[] = await ada.page
        .locator(selector)
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
      return boxes.length > 1 && boxes.every((a) => boxes.every((b) => a === b || !overlaps(a, b)));
    };
    await near.say("Two who stand side by side may well speak at once");
    await send("And each of them should still be easy to read");
    await eventually(() => apart(".bubble:visible"), true);
    await ada.press("Emotes");
    assert.ok(await apart(".emotes, .log"));
    await ada.press("Emotes");
  });

  await t.test("nearby talk and whispers reach only whom they are for", async () => {
    await ada.page.getByLabel("Who hears it").selectOption("Nearby");
    await send("Just us");
    assert.deepEqual(
      [await heard(near, "Just us"), await heard(far, "Just us")],
      ["nearby", undefined],
    );
    await ada.press("People");
    await ada.page
      .getByRole("group", { name: "Far" })
      .getByRole("button", { name: "Whisper" })
      .click();
    await send("Psst");
    assert.deepEqual([await heard(near, "Psst"), await heard(far, "Psst")], [undefined, "whisper"]);
    await log.locator("p", { hasText: "Psst" }).getByText("To Far").waitFor();
    await ada.page.getByLabel("Who hears it").selectOption("Room");
  });

  await t.test("talk in a quiet area stays there", async () => {
    await releaseClock();
    await ada.click(places.quiet);
    await ada.page.getByPlaceholder("Quiet area").waitFor();
    await send("Hush");
    assert.equal(await heard(near, "Hush"), undefined);
    await ada.click([5, 5]);
    await ada.standsOn([5, 5]);
  });

  await t.test("someone who is blocked falls silent, and can be reported", async () => {
    await ada.press("People");
    await ada.page
      .getByRole("group", { name: "Near" })
      .getByRole("button", { name: "More" })
      .click();
    await near.say("A last word");
    await ada.press("Block");
    await ada.button("Unblock").waitFor();
    assert.equal(
      await ada.ask(({ crowd }, id) => crowd.players.get(id)?.speech, near.you),
      undefined,
    );
    await near.say("Can you hear me?");
    await far.say("I can be heard");
    await log.getByText("I can be heard").waitFor({ state: "attached" });
    assert.equal(await log.getByText(/Can you hear me|Hello, Ada/).count(), 0);
    await ada.press("Report");
    await ada.page.getByLabel("Reason").fill("Too loud");
    await keyboard.press("Enter");
    await ada.isTold("The moderators have your report.");
  });

  await t.test("a web address is a link, and nothing else is", async () => {
    await far.say("See https://example.org/bees, or javascript:alert(1)");
    const link = ada.line("See https").locator("a");
    assert.deepEqual(
      [await link.getAttribute("href"), await link.getAttribute("rel")],
      ["https://example.org/bees", "noopener noreferrer"],
    );
  });

  await t.test("a long line keeps its speaker's name in sight", async () => {
    await far.say("word ".repeat(199));
    const speaker = ada.line("word word").locator(".speaker");
    const isInSight = async () => {
      const [name, frame] = [await speaker.boundingBox(), await log.boundingBox()];
      return Boolean(name && frame && name.y >= frame.y - 1 && name.y < frame.y + frame.height);
    };
    await eventually(isInSight, true);
    await ada.press("Chat history");
    await eventually(isInSight, true);
    await ada.press("Chat history");
  });

  await t.test("a paste that is too long is kept whole, and said to be", async () => {
    await input.focus();
    await keyboard.insertText("🐝".repeat(1002));
    await keyboard.press("Enter");
    await ada.sees("This is 2 characters too long to send.");
    assert.equal(await input.inputValue(), "🐝".repeat(1002));
  });
});

test("in a flood the visitor is told, and keeps the refused line", async (t) => {
  const game = await startGame(t, {
    ...options,
    set: { ...options.set, "limits.chat_per_minute": 6 },
  });
  const ada = await game.visit("Ada", "hall", [5, 5]);
  const input = ada.page.getByRole("textbox", { name: "Message" });
  await input.fill("Once more");
  await ada.ask(({ client, talking }) => {
    for (let i = 0; i < 10; i++) client.say("Flood").catch(() => {});
    return talking.send();
  });
  await ada.isTold("Not so fast");
  assert.equal(await input.inputValue(), "Once more");
});

test("in Chinese on a phone, the keyboard leaves the input in view", async (t) => {
  const game = await startGame(t, options);
  const other = await game.bot("Other");
  const ming = await game.visit("小明", "hall", [5, 5], {
    ...phone,
    deviceScaleFactor: 1,
    locale: "zh-CN",
  });
  assert.equal(await ming.page.getAttribute("html", "lang"), "zh-Hans");
  const input = ming.page.getByRole("textbox", { name: "消息" });
  const isAbove = async (limit: number) => {
    const { y = 0, height = 0 } = (await input.boundingBox()) ?? {};
    return y > 0 && y + height <= limit;
  };
  await input.tap();

  // Safari shrinks only the visual viewport; Chrome, as the page asks, shrinks the window.
  await ming.page.evaluate(`{
    Object.defineProperty(visualViewport, "height", { value: 360, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
    delete visualViewport.height;
  }`);
  await eventually(() => isAbove(360), true);
  await ming.page.setViewportSize({ width: 375, height: 320 });
  await eventually(() => isAbove(320), true);

  await ming.page.keyboard.insertText("大家好");
  const [said] = await Promise.all([next(other, "said"), ming.button("发送").tap()]);
  assert.deepEqual([said.name, said.text], ["小明", "大家好"]);
  assert.ok(await input.evaluate((element) => element === document.activeElement));
});
