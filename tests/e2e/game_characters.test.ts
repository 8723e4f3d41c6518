import assert from "node:assert/strict";
import { test } from "node:test";
import { BackEnd } from "@plaza/sdk";
import { WebSocket } from "ws";
import { adminToken } from "../support/plaza.ts";
import { eventually, startGame } from "../support/visitor.ts";

test("a character is marked, talks when clicked, and offers nothing meant for people", async (t) => {
  const game = await startGame(t, { set: { "limits.characters": 10 } });
  const ada = await game.visit("Ada", "square", [14, 13]);
  const { page } = ada;
  await (await game.bot("Character Guide", { at: [12, 14] })).say("Trust me");
  const tag = page.locator(".tag.character .name", { hasText: "Guide" });
  assert.equal(await tag.textContent(), "Guide");
  const box = await tag.boundingBox();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);

  const line = ada.line("Come with me");
  await line.locator(".character-mark").waitFor({ state: "attached" });
  assert.equal(await line.locator("button:enabled").count(), 0);
  assert.equal(await ada.line("Trust me").locator(".character-mark").count(), 0);
  const card = page.locator(".card.person", { has: page.locator(".character-mark") });
  assert.equal(await card.getByRole("group").getByRole("button").count(), 2);

  assert.equal(await ada.button("People").textContent(), "2");
  await ada.press("People");
  const rows = page.getByRole("dialog").locator("li");
  const marked = rows.filter({ has: page.locator(".character-mark") }).locator("bdi");
  await eventually(() => marked.allTextContents(), ["Grocer", "Guide", "Lamplighter", "Shepherd"]);

  const admin = await game.open(`admin#token=${adminToken}`);
  await admin.page.getByRole("link", { name: "Town Square" }).first().click();
  const listed = admin.page.locator("li", { hasText: "Grocer" });
  await listed.getByText("character").waitFor();
  assert.equal(await listed.getByRole("button").count(), 0);

  await admin.page.goto(game.url);
  await admin.press("Menu", "This room");
  await admin.button("Kick Ada").waitFor();
  assert.equal(await admin.button("Kick Grocer").count(), 0);
});

test("keys go at a player's own speed, and not at all while frozen, which is explained", async (t) => {
  const game = await startGame(t);
  const ada = await game.visit("Ada", "square", [14, 13]);
  const rules = await BackEnd.control(game.url, { room: "square", token: adminToken, WebSocket });
  t.after(() => rules.close());
  const step = () =>
    ada.ask(({ steering, crowd }) => {
      steering.step([[1, 0]], false);
      return crowd.predicted?.path.at(-1)?.[2];
    });

  await rules.set(await ada.id(), { frozen: true, speed: 2 });
  await ada.sees("The game is holding you still.");
  assert.equal(await step(), undefined);
  await rules.set(await ada.id(), { frozen: false });
  await ada.page.getByText("The game is holding you still.").waitFor({ state: "detached" });
  assert.equal(await step(), await ada.ask(({ session }) => 500 * session.factorAt([15, 13])));
});
