// What the shader of plain_ground.ts paints, for a 2D canvas. The unit is a tile.

import { type Box, clamp, intersection } from "../../data/geometry.ts";
import type { Terrain } from "../../data/terrain.ts";
import { blankCanvas } from "../canvas.ts";
import { plainTexels } from "./plain_colours.ts";

const face = "#6b7ea4";
/** On tiles of fewer pixels than this, only their colours can be told apart. */
const leastDetailedPx = 6;

const pictures = new WeakMap<Terrain, HTMLCanvasElement>();

export function paintPlain(
  pen: CanvasRenderingContext2D,
  terrain: Terrain,
  part: Box,
  scale: number,
) {
  const picture = pictures.get(terrain) ?? pictureOf(terrain);
  pictures.set(terrain, picture);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, 0, 0);
  if (scale < leastDetailedPx) return;

  const shade = (share: number) => `rgb(0 0 0 / ${share})`;
  const detail = clamp((scale - leastDetailedPx) / 10, 0, 1);
  const [shadow, line, dark] = [shade(0.06), shade(0.07 * detail), shade(0.018 * detail)];
  const fill = (style: string, ...box: [number, number, number, number]) => {
    pen.fillStyle = style;
    pen.fillRect(...box);
  };
  const tiles = intersection(part, { x: 0, y: 0, width: terrain.width, height: terrain.height });
  for (let y = Math.floor(tiles.y); y < tiles.y + tiles.height; y++) {
    for (let x = Math.floor(tiles.x); x < tiles.x + tiles.width; x++) {
      if (terrain.factor(x, y) === 0) {
        if (terrain.factor(x, y + 1) > 0) fill(face, x, y + 0.6, 1, 0.4);
        continue;
      }
      if (y > 0 && terrain.factor(x, y - 1) === 0) {
        for (const depth of [0.12, 0.26]) fill(shadow, x, y, 1, depth);
      }
      if ((x + y) & 1) fill(dark, x, y, 1, 1);
      fill(line, x, y, 1, 1 / scale);
      fill(line, x, y, 1 / scale, 1);
    }
  }
}

/** A pixel a tile. */
function pictureOf(terrain: Terrain): HTMLCanvasElement {
  const { width, height } = terrain;
  const context = blankCanvas(width, height);
  const texels = new Uint8ClampedArray(plainTexels(terrain, 255));
  context.putImageData(new ImageData(texels, width, height), 0, 0);
  return context.canvas;
}
