import type { Texture, TextureSourceOptions } from "pixi.js";
import type { MapFiles } from "../../data/download.ts";
import type { Box } from "../../data/geometry.ts";
import type { Scene } from "../../data/scene.generated.ts";
import { blankCanvas } from "../canvas.ts";
import { textureOf } from "../canvas_texture.ts";
import type { Steps } from "../chore.ts";
import { type Packed, type Picture, pack } from "../packing.ts";

/** Maps with tiles up to this wide are taken for pixel art. */
const widestPixelArt = 64;

/** The textures of a map. */
export class Atlas {
  readonly #pictures: (Picture | undefined)[];
  readonly #sampling: TextureSourceOptions;
  readonly #tiles: (Texture | undefined)[];
  readonly #owned: Texture[];

  static *of({ scene, images }: MapFiles): Steps<Atlas> {
    const sampling = samplingFor(scene);
    const pictures = images.map((image, index) => {
      const colour = scene.images[index]?.transparent;
      return image && colour ? withoutColour(image, colour) : image;
    });
    const cuts = scene.tiles.map(({ image, rect: [x, y, width, height] }) => {
      const picture = pictures[image];
      return picture && { picture, x, y, width, height };
    });
    return new Atlas(pictures, sampling, yield* pack(cuts, sampling));
  }

  private constructor(
    pictures: (Picture | undefined)[],
    sampling: TextureSourceOptions,
    { textures, pages }: Packed,
  ) {
    this.#pictures = pictures;
    this.#sampling = sampling;
    this.#tiles = textures;
    this.#owned = pages;
  }

  /** Nothing if its image is missing. */
  tile(index: number): Texture | undefined {
    return this.#tiles[index];
  }

  wholeImage(index: number): Texture | undefined {
    const picture = this.#pictures[index];
    return picture && this.copyOf(picture, picture, this.#sampling);
  }

  /** A texture of the top left of any picture, which ends with the atlas. */
  copyOf(picture: Picture, size: Pick<Box, "width" | "height">, sampling?: TextureSourceOptions) {
    const context = blankCanvas(size.width, size.height);
    context.drawImage(picture, 0, 0);
    const texture = textureOf(context, sampling);
    this.#owned.push(texture);
    return texture;
  }

  destroy(): void {
    for (const texture of this.#owned) texture.destroy(true);
  }
}

function samplingFor({ tile_width, orientation }: Scene): TextureSourceOptions {
  if (tile_width > widestPixelArt) return { scaleMode: "linear", autoGenerateMipmaps: true };
  // Blending would let the background through where the hard edges of two diamonds meet.
  if (orientation === "isometric") return { scaleMode: "nearest" };
  return { magFilter: "nearest", minFilter: "linear", autoGenerateMipmaps: true };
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
