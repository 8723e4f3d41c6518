// The other tests of the game paint as this machine would. These choose the painter.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import UPNG from "upng-js";
import { pretendGpu } from "../support/browser.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, startGame, type Visitor } from "../support/visitor.ts";

const small = { viewport: { width: 480, height: 360 }, reducedMotion: "reduce" } as const;

const withoutWebGl = (page: Page) =>
  page.addInitScript(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
  }`);

async function pixelsOf({ page }: Visitor): Promise<Uint8Array> {
  const png = await page.screenshot({ animations: "disabled" });
  return new Uint8Array(UPNG.toRGBA8(UPNG.decode(png))[0]);
}

function shareThatDiffers(a: Uint8Array, b: Uint8Array, tolerance: number): number {
  return a.filter((value, at) => Math.abs(value - b[at]) > tolerance).length / a.length;
}

test("without WebGL, a picture mended frame by frame is as one painted afresh", async (t) => {
  const game = await startGame(t, { set: { "walk.speed": 8 } });
  const ada = await game.open("?room=square&at=12,12", small, withoutWebGl);
  await ada.introduce("Ada");
  await ada.isIn("square");
  await ada.ask((game) => game.zoomBy(0.83));
  await ada.click([14, 16]);
  await ada.standsOn([14, 16]);
  await eventually(() => ada.framesDrawnOf(10), 0);
  // The minimap and the doors' names catch up in their own time, and no painter draws them.
  await ada.page.locator(".hud, .labels").evaluateAll((layers) => {
    for (const layer of layers) layer.style.opacity = "0";
  });
  const mended = await pixelsOf(ada);
  // The stage takes this for a change of size, and starts over.
  await ada.ask(({ stage, camera }) => {
    camera.screen = { width: 0, height: 0 };
    stage.invalidate();
  });
  await eventually(() => ada.ask(({ camera }) => camera.screen), small.viewport);
  assert.ok(new Set(mended).size > 200, "The picture is blank.");
  // The browser rounds a blend of translucent pixels either way.
  assert.equal(shareThatDiffers(mended, await pixelsOf(ada), 2), 0);
});

for (const [name, options, room, at] of [
  ["the town", {}, "square", [12, 12]],
  ["a map without art", smallRooms, "hall", [9, 4]],
] as const) {
  test(`${name} looks alike with a GPU and without`, async (t) => {
    const game = await startGame(t, options);
    const pictures: Uint8Array[] = [];
    for (const gpu of [true, false]) {
      const ada = await game.open(`?room=${room}&at=${at}`, small, (page) => pretendGpu(page, gpu));
      await ada.introduce("Ada");
      await ada.isIn(room);
      const isWebGl = (canvas: HTMLCanvasElement) => canvas.getContext("2d") === null;
      assert.equal(await ada.page.locator(".world canvas").evaluate(isWebGl), gpu);
      await ada.ask(({ client }) => client.setProfile({ look: "00-00-00-00-00" }));
      await eventually(() => ada.framesDrawnOf(10), 0);
      pictures.push(await pixelsOf(ada));
      await ada.ask((game) => game.end());
    }
    const share = shareThatDiffers(pictures[0], pictures[1], 32);
    assert.ok(share < 0.01, `${share} of the picture differs.`);
  });
}
