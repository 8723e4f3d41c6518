import { Rectangle, Texture, type TextureSourceOptions } from "pixi.js";
import type { Box } from "../data/geometry.ts";
import { blankCanvas } from "./canvas.ts";
import { textureOf } from "./canvas_texture.ts";
import type { Steps } from "./chore.ts";

export type Picture = HTMLImageElement | HTMLCanvasElement;

/** A part of a picture. */
export interface Cut extends Box {
  picture: Picture;
}

export interface Packed {
  /** One for each cut. */
  textures: (Texture | undefined)[];
  pages: Texture[];
}

interface Slot {
  index: number;
  cut: Cut;
  /** The part of the cut that is kept. */
  trim: Rectangle;
  x: number;
  y: number;
}

interface Page {
  slots: Slot[];
  width: number;
  height: number;
}

const pageSize = 4096;
/** Each cut's edge is repeated this far outwards, so that no zoom samples its neighbour. */
const rim = 4;

/** Copies the cuts onto as few pages as will hold them, so that they can be drawn in one batch. */
export function* pack(cuts: (Cut | undefined)[], sampling: TextureSourceOptions): Steps<Packed> {
  const scratch = blankCanvas(1, 1);
  const unplaced: Slot[] = [];
  for (const [index, cut] of cuts.entries()) {
    if (cut) unplaced.push({ index, cut, trim: paintedPart(pixelsOf(cut, scratch)), x: 0, y: 0 });
    yield;
  }

  const { textures, pages }: Packed = { textures: [], pages: [] };
  for (const { slots, width, height } of shelve(unplaced)) {
    const context = blankCanvas(width, height);
    context.imageSmoothingEnabled = false;
    for (const slot of slots) {
      drawWithRim(context, slot);
      yield;
    }
    const page = textureOf(context, sampling);
    for (const { index, cut, trim, x, y } of slots) {
      const frame = new Rectangle(x, y, trim.width, trim.height);
      const orig = new Rectangle(0, 0, cut.width, cut.height);
      textures[index] = new Texture({ source: page.source, frame, orig, trim });
    }
    pages.push(page);
  }
  return { textures, pages };
}

function pixelsOf({ picture, x, y, width, height }: Cut, scratch: CanvasRenderingContext2D) {
  const { canvas } = scratch;
  if (canvas.width < width || canvas.height < height) Object.assign(canvas, { width, height });
  scratch.clearRect(0, 0, width, height);
  scratch.drawImage(picture, x, y, width, height, 0, 0, width, height);
  return scratch.getImageData(0, 0, width || 1, height || 1);
}

/** Clear pixels cost as much to draw as any, so all but a thin margin of them is left out. */
function paintedPart({ data, width, height }: ImageData): Rectangle {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, alpha = 3; y < height; y++) {
    for (let x = 0; x < width; x++, alpha += 4) {
      if (data[alpha] === 0) continue;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  if (bottom === 0) return new Rectangle(0, 0, 1, 1);
  const painted = new Rectangle(left, top, right - left, bottom - top);
  return painted.pad(2).fit(new Rectangle(0, 0, width, height));
}

/** Puts the slots on shelves, tallest first. One that is larger than a page stretches its page. */
function shelve(slots: Slot[]): Page[] {
  const pages: Page[] = [];
  const roomFor = (size: number) => Math.ceil(size / rim + 2) * rim;
  let [x, y] = [0, 0];
  for (const slot of slots.sort((a, b) => b.trim.height - a.trim.height)) {
    const [width, height] = [roomFor(slot.trim.width), roomFor(slot.trim.height)];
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

function drawWithRim(context: CanvasRenderingContext2D, { cut, trim, x, y }: Slot): void {
  // Where the cut has been trimmed its edge is clear, and so needs no repeating.
  const bands = (start: number, length: number, skip: number, size: number, to: number) => {
    const from = start + skip;
    const list: [from: number, size: number, to: number, span: number][] = [[from, size, to, size]];
    if (skip === 0) list.push([from, 1, to - rim, rim]);
    if (skip + size === length) list.push([from + size - 1, 1, to + size, rim]);
    return list;
  };
  for (const [sx, sw, dx, dw] of bands(cut.x, cut.width, trim.x, trim.width, x)) {
    for (const [sy, sh, dy, dh] of bands(cut.y, cut.height, trim.y, trim.height, y)) {
      context.drawImage(cut.picture, sx, sy, sw, sh, dx, dy, dw, dh);
    }
  }
}
