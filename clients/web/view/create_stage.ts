// The entry of stage.js. PixiJS must be reached only through here, or the entrance would wait for it.
import type { Art } from "../data/art.ts";
import { CanvasPainter } from "./paint/canvas_painter.ts";
import { GpuPainter, hasGpu } from "./paint/gpu_painter.ts";
import { Stage } from "./stage.ts";

export async function createStage(element: HTMLElement, avatarSheets: Art): Promise<Stage> {
  const gpu = hasGpu() && (await GpuPainter.create().catch(() => undefined));
  return new Stage(element, gpu || new CanvasPainter(), avatarSheets);
}
