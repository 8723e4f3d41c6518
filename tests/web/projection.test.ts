import assert from "node:assert/strict";
import { test } from "node:test";
import type { Tile } from "@plaza/sdk";
import { overlaps } from "../../clients/web/data/geometry.ts";
import { Projection } from "../../clients/web/data/projection.ts";

const size = { width: 7, height: 4, tile_width: 64, tile_height: 32 };
const tiles = Array.from({ length: 28 }, (_, i): Tile => [i % 7, Math.floor(i / 7)]);

test("an isometric tile lies where Tiled draws it", () => {
  const projection = new Projection({ ...size, orientation: "isometric" });
  assert.deepEqual(projection.toPixels(0, 0), { x: 128, y: 16 });
  assert.deepEqual(projection.toPixels(0, 3), { x: 32, y: 64 });
  assert.deepEqual(projection.bounds, { x: 0, y: 0, width: 352, height: 176 });
  assert.deepEqual(projection.screenDirection([1, 0]), [1, 1]);
});

for (const orientation of ["isometric", "orthogonal"] as const) {
  const projection = new Projection({ ...size, orientation });

  test(`${orientation}: every pixel of a tile leads back to it`, () => {
    for (const [x, y] of tiles) {
      for (const dx of [-0.49, 0, 0.49]) {
        for (const dy of [-0.49, 0, 0.49]) {
          assert.equal(`${projection.tileAt(projection.toPixels(x + dx, y + dy))}`, `${x},${y}`);
        }
      }
    }
  });

  test(`${orientation}: an arrow key's step points that way on the screen`, () => {
    for (const [x, y] of tiles.filter(([x, y]) => x < 3 && y < 3)) {
      const direction: Tile = [x - 1, y - 1];
      assert.deepEqual(projection.screenDirection(projection.gridStep(direction)), direction);
    }
  });

  test(`${orientation}: no tile in view is left out, and none is drawn twice`, () => {
    for (let shift = -90; shift < 400; shift += 13) {
      const view = { x: shift, y: (shift * 7) % 150, width: 70, height: 45 };
      const visited: string[] = [];
      projection.eachTileIn(view, "right-down", (x, y) => visited.push(`${x},${y}`));
      assert.equal(new Set(visited).size, visited.length);
      for (const tile of tiles) {
        const { x, y } = projection.toPixels(...tile);
        const inView = overlaps(view, { x: x - 32, y: y - 16, width: 64, height: 32 });
        assert.ok(!inView || visited.includes(`${tile}`), `${tile} at ${shift}`);
      }
    }
  });
}
