import { Texture } from "pixi.js";
import type { Art } from "../../data/art.ts";
import { furniture } from "../../data/furniture.ts";
import type { Box, Point } from "../../data/geometry.ts";
import { avatars } from "../../data/looks.ts";
import { blankCanvas } from "../canvas.ts";
import { type Cut, pack } from "../packing.ts";

const keyOf = (file: string, { x, y }: Point) => `${file} ${x} ${y}`;

/** Every frame of the avatars and the furniture, on one texture. */
export class Textures {
  readonly #frames = new Map<string, Texture | undefined>();
  readonly #art: Art;

  constructor(art: Art) {
    this.#art = art;
    const cuts = new Map<string, Cut>();
    const add = (file: string, box: Box) => {
      const picture = art.get(file);
      if (picture) cuts.set(keyOf(file, box), { picture, ...box });
    };
    const { frame, directions, poses, layers } = avatars;
    for (const file of layers.flatMap(({ sheets }) => sheets)) {
      for (const row of directions.keys()) {
        for (const column of Object.values(poses).flat()) {
          add(file, { ...frame, x: column * frame.width, y: row * frame.height });
        }
      }
    }
    for (const { sheet } of Object.values(furniture.views)) {
      for (const { at } of [...furniture.pieces, ...Object.values(furniture.terrain)]) {
        add(sheet, { ...furniture.frame, x: at[0] ?? 0, y: at[1] ?? 0 });
      }
    }
    const { textures } = pack([...cuts.values()], { autoGenerateMipmaps: true });
    for (const [index, key] of [...cuts.keys()].entries()) this.#frames.set(key, textures[index]);
  }

  /** Whether this pixel of a sheet belongs to a thing, and not to its shadow or the air round it. */
  isOpaque(file: string, { x, y }: Point): boolean {
    const picture = this.#art.get(file);
    if (!picture) return false;
    const pen = blankCanvas(1, 1);
    pen.drawImage(picture, -Math.floor(x), -Math.floor(y));
    return (pen.getImageData(0, 0, 1, 1).data[3] ?? 0) > 127;
  }

  /** The frame whose top left is at `corner` in this sheet. */
  frame(file: string, corner: Point): Texture {
    return this.#frames.get(keyOf(file, corner)) ?? Texture.EMPTY;
  }
}
