import type { Container } from "pixi.js";
import { type Box, overlaps } from "../../data/geometry.ts";
import { blankCanvas } from "../canvas.ts";
import type { Steps } from "../chore.ts";
import { Fingerprint, wholeCells } from "./damage.ts";
import { displayListOf } from "./display_list.ts";
import type { Painter } from "./painter.ts";
import { TextureCache } from "./texture_cache.ts";

/** Past this share of the view, so many sprites would be painted twice that it pays to paint all. */
const mostMended = 0.4;

const areaOf = (boxes: Box[]) => boxes.reduce((sum, { width, height }) => sum + width * height, 0);

/** Paints without a GPU. It slides the last frame along with the view, and mends what differs. */
export class CanvasPainter implements Painter {
  readonly #pen = blankCanvas(1, 1);
  readonly #cache = new TextureCache();
  #density = 1;
  #last?: { root: number; scale: number; frame: Fingerprint };

  get canvas(): HTMLCanvasElement {
    return this.#pen.canvas;
  }

  resize(width: number, height: number, density: number): void {
    this.canvas.width = Math.round(width * density);
    this.canvas.height = Math.round(height * density);
    this.#density = density;
    this.#last = undefined;
  }

  paint(root: Container, background: string): void {
    const [pen, { width, height }] = [this.#pen, this.canvas];
    const scale = root.scale.x * this.#density;
    const [x, y] = [Math.round(-root.x * this.#density), Math.round(-root.y * this.#density)];
    const view = { x, y, width, height };
    const commands = displayListOf(root, scale, wholeCells(view));
    const frame = new Fingerprint(view, commands);
    const last = this.#last?.root === root.uid && this.#last.scale === scale && this.#last.frame;
    this.#last = { root: root.uid, scale, frame };

    const damage = last && frame.damageSince(last);
    const mending = damage && areaOf(damage) < mostMended * areaOf([view]);
    if (!last) this.#cache.clear();
    if (mending && (last.view.x !== x || last.view.y !== y)) {
      pen.drawImage(this.canvas, last.view.x - x, last.view.y - y);
    }
    for (const part of mending ? damage : [view]) {
      pen.save();
      pen.translate(-x, -y);
      pen.beginPath();
      pen.rect(part.x, part.y, part.width, part.height);
      pen.clip();
      pen.fillStyle = background;
      pen.fill();
      for (const command of commands)
        if (overlaps(command.box, part)) command.draw(pen, part, this.#cache);
      pen.restore();
    }
  }

  *snapshot(
    root: Container,
    { x, y, width, height }: Box,
    scale: number,
  ): Steps<HTMLCanvasElement> {
    const pen = blankCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    const part = {
      x: Math.round(x * scale),
      y: Math.round(y * scale),
      width: pen.canvas.width,
      height: pen.canvas.height,
    };
    const cache = new TextureCache();
    pen.translate(-part.x, -part.y);
    for (const command of displayListOf(root, scale, part)) {
      command.draw(pen, part, cache);
      yield;
    }
    return pen.canvas;
  }
}
