// Despite its name, this import spares PixiJS the eval that our content security policy forbids.
import "pixi.js/unsafe-eval";
import { Ticker, type WebGLOptions, WebGLRenderer } from "pixi.js";

/** A renderer that draws only when told to. Rejects if the browser has no WebGL. */
export async function createRenderer(
  canvas: HTMLCanvasElement,
  options?: Partial<WebGLOptions>,
): Promise<WebGLRenderer> {
  const renderer = new WebGLRenderer();
  // Input and accessibility are the page's job, so PixiJS's own extensions for them stay out.
  await renderer.init({ canvas, skipExtensionImports: true, antialias: false, ...options });
  // A batch's shader looks at every texture that it could hold, for each pixel. Ours are few.
  renderer.limits.maxBatchableTextures = 1;
  // Its housekeeping would wake an idle page 60 times a second; the stage runs it with each frame.
  Ticker.system.stop();
  return renderer;
}

/** Whether every pixel is worked out by the processor, for want of a GPU. */
export function drawsInSoftware({ gl }: WebGLRenderer): boolean {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const name = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
