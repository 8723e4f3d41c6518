import { Rectangle, Texture, type TextureSourceOptions } from "pixi.js";
import type { MapFiles } from "../../data/download.ts";
import type { Scene, SceneTile } from "../../data/scene.generated.ts";
import { blankCanvas, textureOf } from "../canvas.ts";

type Picture = HTMLImageElement | HTMLCanvasElement;

interface Slot {
  index: number;
  tile: SceneTile;
  x: number;
  y: number;
}

interface Page {
  slots: Slot[];
  width: number;
  height: number;
}

const pageSize = 2048;
/** Each tile's edge is repeated this far outwards, so that no zoom samples its neighbour. */
const rim = 4;
/** Maps with tiles up to this wide are taken for pixel art. */
const widestPixelArt = 64;

/** A map's tiles, repacked into a few textures that show no seams and that any GPU can hold. */
export class Atlas {
  readonly #pictures: (Picture | undefined)[];
  readonly #sampling: TextureSourceOptions;
  readonly #tiles: (Texture | undefined)[] = [];
  readonly #owned: Texture[] = [];

  constructor({ scene, images }: MapFiles) {
    this.#sampling = samplingFor(scene);
    this.#pictures = images.map((image, index) => {
      const colour = scene.images[index]?.transparent;
      return image && colour ? withoutColour(image, colour) : image;
    });
    const slots = scene.tiles
      .map((tile, index) => ({ index, tile, x: 0, y: 0 }))
      .filter(({ tile }) => this.#pictures[tile.image]);
    for (const page of pack(slots)) this.#fill(page);
  }

  /** Nothing if its image is missing. */
  tile(index: number): Texture | undefined {
    return this.#tiles[index];
  }

  wholeImage(index: number): Texture | undefined {
    const picture = this.#pictures[index];
    if (!picture) return undefined;
    const context = blankCanvas(picture.width, picture.height);
    context.drawImage(picture, 0, 0);
    return this.#upload(context);
  }

  destroy(): void {
    for (const texture of this.#owned) texture.destroy(true);
  }

  #fill({ slots, width, height }: Page): void {
    const context = blankCanvas(width, height);
    context.imageSmoothingEnabled = false;
    for (const slot of slots) {
      const picture = this.#pictures[slot.tile.image];
      if (picture) drawWithRim(context, picture, slot);
    }
    const { source } = this.#upload(context);
    for (const { index, tile, x, y } of slots) {
      const frame = new Rectangle(x, y, tile.rect[2], tile.rect[3]);
      this.#tiles[index] = new Texture({ source, frame });
    }
  }

  #upload(context: CanvasRenderingContext2D): Texture {
    const texture = textureOf(context, this.#sampling);
    this.#owned.push(texture);
    return texture;
  }
}

function samplingFor({ tile_width, orientation }: Scene): TextureSourceOptions {
  if (tile_width > widestPixelArt) return { scaleMode: "linear", autoGenerateMipmaps: true };
  // Blending would let the background through where the hard edges of two diamonds meet.
  if (orientation === "isometric") return { scaleMode: "nearest" };
  return { magFilter: "nearest", minFilter: "linear", autoGenerateMipmaps: true };
}

/** Puts the slots on shelves, tallest first. One that is larger than a page stretches its page. */
function pack(slots: Slot[]): Page[] {
  const pages: Page[] = [];
  const roomFor = (size: number) => Math.ceil(size / rim + 2) * rim;
  let [x, y] = [0, 0];
  for (const slot of slots.sort((a, b) => b.tile.rect[3] - a.tile.rect[3])) {
    const [width, height] = [roomFor(slot.tile.rect[2]), roomFor(slot.tile.rect[3])];
    let page = pages.at(-1);
    if (page && x + width > pageSize) [x, y] = [0, page.height];
    if (!page || y + height > pageSize) {
      page = { slots: [], width: 0, height: 0 };
      pages.push(page);
      [x, y] = [0, 0];
    }
    page.slots.push({ ...slot, x: x + rim, y: y + rim });
    x += width;
    page.width = Math.max(page.width, x);
    page.height = Math.max(page.height, y + height);
  }
  return pages;
}

function drawWithRim(context: CanvasRenderingContext2D, picture: Picture, { tile, x, y }: Slot) {
  const bands = (from: number, size: number, to: number) =>
    [
      [from, 1, to - rim, rim],
      [from, size, to, size],
      [from + size - 1, 1, to + size, rim],
    ] as const;
  for (const [sx, sw, dx, dw] of bands(tile.rect[0], tile.rect[2], x)) {
    for (const [sy, sh, dy, dh] of bands(tile.rect[1], tile.rect[3], y)) {
      context.drawImage(picture, sx, sy, sw, sh, dx, dy, dw, dh);
    }
  }
}

function withoutColour(image: HTMLImageElement, colour: string): HTMLCanvasElement {
  const context = blankCanvas(image.width, image.height);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const view = new DataView(pixels.data.buffer);
  const rgb = Number.parseInt(colour.slice(1), 16);
  for (let at = 0; at < view.byteLength; at += 4) {
    if (view.getUint32(at) >>> 8 === rgb) view.setUint32(at, 0);
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}
