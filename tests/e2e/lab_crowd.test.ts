import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser, openPage, phone } from "../support/browser.ts";
import { folderWith, mapOf, startServer, top } from "../support/plaza.ts";

test("the lab shows a crowd's reservations and waits, and plans it again after each edit", async (t) => {
  const maps = [folderWith({ "yard.map": mapOf(["..."]) })];
  const set = { "paths.web": join(top, "clients/web/dist") };
  const [browser, server] = await Promise.all([launchBrowser(), startServer({ maps, set })]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const narrow = { ...phone, viewport: { width: 320, height: 640 }, deviceScaleFactor: 1 };
  const { page, problems } = await openPage(browser, `${server.url}/lab?crowds`, narrow);
  // The old plans stay in view while an edit is planned.
  const row = (number) => page.locator("main[aria-busy=false] .timelines li").nth(number - 1);
  const says = (number, text) => row(number).getByText(text).waitFor();
  const button = (name) => page.getByRole("button", { name });
  const drawn = (kind) => page.locator(`.board .${kind}`).count();
  const tap = async (x, y) => {
    const { width } = await page.locator("canvas").boundingBox();
    const position = { x: ((x + 0.5) * width) / 13, y: ((y + 0.5) * width) / 13 };
    await page.locator("canvas").tap({ position });
  };

  await says(1, "no delay");
  await says(2, /later than alone\. Waits/);
  await page.getByLabel("Step", { exact: true }).fill("36");
  await page.getByText("1.80 s of").waitFor();
  assert.equal(await page.locator(".figure").nth(1).getAttribute("transform"), "translate(8,1)");
  assert.deepEqual([await drawn("held"), await drawn("wait")], [3, 1]);
  assert.ok((await drawn("reserved")) > 10);
  await tap(8, 1);
  await page.getByText(/Tile 8,1 is held by walker 2 from [\d.]+\ss to [\d.]+\ss\.$/).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

  for (const _ of [1, 2]) await button("Goal of walker 1").press("ArrowUp");
  await says(1, "No way: walker 2 stands on its goal");
  await button("Plan walker 2 earlier").tap();
  await says(2, "later than alone");

  await button("Add a walker").tap();
  await button("Wall").tap();
  await tap(5, 2);
  await says(3, "No way: walls");
  await page.waitForURL(/walkers=12,1-0,1_0,3-12,1_0,0-12,4&.*step=0/);
  await page.reload();
  await says(3, "No way: walls");
  assert.deepEqual(problems, []);
});
