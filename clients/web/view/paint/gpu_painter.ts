// Despite its name, this import spares PixiJS the eval that our content security policy forbids.
import "pixi.js/unsafe-eval";
import { type Container, Rectangle, Ticker, type WebGLOptions, WebGLRenderer } from "pixi.js";
import type { Box } from "../../data/geometry.ts";
import type { Steps } from "../chore.ts";
import type { Painter } from "./painter.ts";

/** Whether there is WebGL 2, and not just the processor's imitation of it. */
export function hasGpu(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return false;
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const name = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** Paints all of every frame, with WebGL. */
export class GpuPainter implements Painter {
  readonly #renderer: WebGLRenderer;

  /** Rejects if the browser has no WebGL. */
  static async create(options?: Partial<WebGLOptions>): Promise<GpuPainter> {
    const renderer = new WebGLRenderer();
    // Input and accessibility are the page's job, so PixiJS's own extensions for them stay out.
    await renderer.init({ skipExtensionImports: true, antialias: false, ...options });
    // A batch's shader looks at every texture that it could hold, for each pixel. Ours are few.
    renderer.limits.maxBatchableTextures = 1;
    // Its housekeeping would wake an idle page 60 times a second, so it runs with each frame.
    Ticker.system.stop();
    return new GpuPainter(renderer);
  }

  private constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.canvas;
  }

  resize(width: number, height: number, density: number): void {
    this.#renderer.resize(width, height, density);
  }

  paint(root: Container, background: string): void {
    this.#renderer.background.color = background;
    this.#renderer.render(root);
    Ticker.system.update();
  }

  *snapshot(
    root: Container,
    { x, y, width, height }: Box,
    scale: number,
  ): Steps<HTMLCanvasElement> {
    const frame = new Rectangle(x, y, width, height);
    const texture = this.#renderer.generateTexture({ target: root, frame, resolution: scale });
    // Reading it back waits for the GPU, which may use a pause to catch up.
    yield;
    const canvas = this.#renderer.extract.canvas(texture) as HTMLCanvasElement;
    texture.destroy(true);
    return canvas;
  }

  destroy(): void {
    this.#renderer.destroy();
  }
}
