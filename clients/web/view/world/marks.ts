import type { Tile, Walk } from "@plaza/sdk";
import { Container, Matrix, type Sprite, type Texture } from "pixi.js";
import { type Box, contains, grow } from "../../data/geometry.ts";
import type { Highlights } from "../../data/highlights.ts";
import { stepsOf } from "../../data/motion.ts";
import type { Projection } from "../../data/projection.ts";
import { blankCanvas } from "../canvas.ts";
import { textureOf } from "../canvas_texture.ts";
import { SpritePool } from "../sprite_pool.ts";

const size = 128;
/** From far above, marks grow so as to look as on a tile of this width. */
const smallestPx = 26;
const clickMs = 450;
const refusalMs = 1200;
const [accent, warning] = ["#4f5bd5", "#e5484d"];

/** A shape on a tile of `size` pixels. Its white rim makes it show on any ground. */
function shape(path: string, colour: string, width: number, fill = "transparent"): Texture {
  const context = blankCanvas(size, size);
  const outline = new Path2D(path);
  Object.assign(context, { lineCap: "round", lineJoin: "round", fillStyle: fill });
  context.fill(outline);
  for (const pen of [
    { strokeStyle: "#fff", lineWidth: width + 9 },
    { strokeStyle: colour, lineWidth: width },
  ]) {
    Object.assign(context, pen).stroke(outline);
  }
  return textureOf(context, { autoGenerateMipmaps: true });
}

function drawShapes() {
  const square = "M24 10h80q14 0 14 14v80q0 14-14 14H24q-14 0-14-14V24q0-14 14-14z";
  const circle = (r: number) =>
    `M${64 - r} 64a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  return {
    hover: shape(square, `${accent}80`, 3, "#ffffff40"),
    blocked: shape(square, `${warning}90`, 3, `${warning}20`),
    chosen: shape(square, accent, 5, `${accent}60`),
    dot: shape(circle(6), accent, 15),
    ring: shape(circle(38), accent, 9, `${accent}30`),
    cross: shape("M32 32l64 64M96 32l-64 64", warning, 16),
    /** On a diamond, it is this that looks like a cross. */
    plus: shape("M16 64h96M64 16v96", warning, 16),
  };
}

let shapes: ReturnType<typeof drawShapes> | undefined;

/** Marks on the ground: the tile under the pointer, the click, and the way that is left to walk. */
export class Marks {
  readonly #pool: SpritePool;
  readonly #projection: Projection;
  readonly #highlights: Highlights;
  #route: { walk?: Walk; steps: ReturnType<typeof stepsOf> } = { steps: [] };

  constructor(parent: Container, projection: Projection, highlights: Highlights) {
    const inTiles = parent.addChild(new Container());
    inTiles.setFromMatrix(new Matrix(...projection.matrix));
    this.#pool = new SpritePool(inTiles);
    this.#projection = projection;
    this.#highlights = highlights;
  }

  /** Returns whether a mark is still fading. */
  show(view: Box, now: number, walk: Walk | undefined, look: Look): boolean {
    shapes ??= drawShapes();
    const { hover, blocked, chosen, dot, ring } = shapes;
    const cross = this.#projection.orientation === "isometric" ? shapes.plus : shapes.cross;
    const reach = grow(view, this.#projection.tileWidth);
    const magnified = Math.max(1, smallestPx / (this.#projection.tileWidth * look.zoom));
    const click = this.#highlights.click.peek();
    const age = click ? (now - click.time) / (click.refused ? refusalMs : clickMs) : 1;
    if (walk !== this.#route.walk) this.#route = { walk, steps: walk ? stepsOf(walk) : [] };

    this.#pool.repaint((take) => {
      const mark = (texture: Texture, tile: Tile, scale = 1, alpha = 1) => {
        if (contains(reach, this.#projection.toPixels(...tile)))
          put(take(), texture, tile, scale, alpha);
      };
      const ahead = this.#route.steps.filter(({ time }) => time > now);
      for (const [index, { tile }] of ahead.entries()) {
        const left = ahead.length - 1 - index;
        if (left % Math.ceil(magnified / 2) === 0) mark(left ? dot : ring, tile, magnified);
      }
      for (const tile of this.#highlights.chosen.peek()) mark(chosen, tile);
      const hovered = this.#highlights.hover.peek();
      if (hovered) mark(look.isBlocked(hovered) ? blocked : hover, hovered);
      if (!click || age >= 1) return;
      if (click.refused) mark(cross, click.tile, magnified, Math.min(1, 4 * (1 - age)));
      else mark(ring, click.tile, magnified * (look.reducedMotion ? 1 : 0.6 + 1.2 * age), 1 - age);
    });
    return age < 1;
  }
}

interface Look {
  zoom: number;
  /** The visitor has asked for less motion. */
  reducedMotion: boolean;
  isBlocked(tile: Tile): boolean;
}

function put(sprite: Sprite, texture: Texture, [x, y]: Tile, scale: number, alpha: number): void {
  sprite.texture = texture;
  sprite.alpha = alpha;
  sprite.anchor.set(0.5);
  sprite.scale.set(scale / size);
  sprite.position.set(x, y);
}
