import { Matrix, type Sprite, type Texture } from "pixi.js";
import type { Projection } from "../../data/projection.ts";
import type { Terrain } from "../../data/terrain.ts";
import { blankCanvas } from "../canvas.ts";
import { textureOf } from "../canvas_texture.ts";
import { plainColour } from "./plain_colours.ts";

let white: Texture | undefined;

/** PixiJS's own white texture is no picture, so only a GPU could paint it. */
function whitePixel(): Texture {
  const context = blankCanvas(1, 1);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, 1, 1);
  return textureOf(context, { scaleMode: "nearest" });
}

/** Stands in for single tiles whose image is missing. */
export class PlainTiles {
  readonly #projection: Projection;
  readonly #terrain: Terrain;

  constructor(projection: Projection, terrain: Terrain) {
    this.#projection = projection;
    this.#terrain = terrain;
  }

  show(sprite: Sprite, x: number, y: number): void {
    const square = new Matrix().translate(x - 0.5, y - 0.5);
    white ??= whitePixel();
    sprite.texture = white;
    sprite.tint = plainColour(this.#terrain.factor(x, y));
    sprite.setFromMatrix(new Matrix(...this.#projection.matrix).append(square));
  }
}
