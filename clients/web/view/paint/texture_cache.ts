import type { Texture } from "pixi.js";
import { blankCanvas, tint } from "../canvas.ts";

const white = 0xffffff;
/** About 100 MB. A small canvas counts for more than its pixels. */
const mostPixels = 24_000_000;
const overheadPixels = 1000;

/** Textures, tinted and scaled ahead: to copy pixels is many times cheaper than to filter them. */
export class TextureCache {
  readonly #kept = new Map<string, HTMLCanvasElement>();
  #pixels = 0;

  of(texture: Texture, colour: number, width: number, height: number): HTMLCanvasElement {
    const { resource } = texture.source;
    const whole = resource.width === width && texture.frame.width === width;
    if (whole && resource.height === height && colour === white) return resource;
    const key = `${texture.uid} ${colour} ${width} ${height}`;
    const kept = this.#kept.get(key);
    if (kept) return kept;

    const copy = scaled(texture, width, height);
    if (colour !== white) tint(copy, colour);
    if (this.#pixels > mostPixels) this.clear();
    this.#pixels += width * height + overheadPixels;
    this.#kept.set(key, copy.canvas);
    return copy.canvas;
  }

  clear(): void {
    this.#kept.clear();
    this.#pixels = 0;
  }
}

/** Shrinks by halves, since one filtered step skips pixels if it is any larger. */
function scaled({ source, frame }: Texture, width: number, height: number) {
  let picture: HTMLCanvasElement = source.resource;
  let part = { x: frame.x, y: frame.y, width: frame.width, height: frame.height };
  for (;;) {
    const next = (from: number, to: number) => Math.max(to, Math.ceil(from / 2));
    const pen = blankCanvas(next(part.width, width), next(part.height, height));
    const { canvas } = pen;
    pen.imageSmoothingEnabled = width < frame.width || source.style.magFilter === "linear";
    pen.drawImage(
      picture,
      part.x,
      part.y,
      part.width,
      part.height,
      0,
      0,
      canvas.width,
      canvas.height,
    );
    if (canvas.width === width && canvas.height === height) return pen;
    picture = canvas;
    part = { x: 0, y: 0, width: canvas.width, height: canvas.height };
  }
}
