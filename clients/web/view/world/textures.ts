import { ImageSource, Rectangle, Texture } from "pixi.js";
import type { Art } from "../../data/art.ts";
import type { Box } from "../../data/geometry.ts";

/** Frames of the client's own art, each made once. */
export class Textures {
  readonly #sheets = new Map<string, { source: ImageSource; frames: Map<number, Texture> }>();

  constructor(art: Art) {
    for (const [file, resource] of art) {
      const source = new ImageSource({ resource, autoGenerateMipmaps: true });
      this.#sheets.set(file, { source, frames: new Map() });
    }
  }

  frame(file: string, { x, y, width, height }: Box): Texture {
    const sheet = this.#sheets.get(file);
    if (!sheet) return Texture.EMPTY;
    const { source, frames } = sheet;
    const key = y * source.width + x;
    const texture =
      frames.get(key) ?? new Texture({ source, frame: new Rectangle(x, y, width, height) });
    frames.set(key, texture);
    return texture;
  }
}
