import { CanvasSource, Texture, type TextureSourceOptions } from "pixi.js";

/** A blank canvas in main memory, where many small copies are quick. */
export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`Can't make a canvas of ${width} × ${height} pixels.`);
  return context;
}

export function textureOf(
  { canvas }: CanvasRenderingContext2D,
  options: Omit<TextureSourceOptions, "resource"> = {},
): Texture {
  return new Texture({ source: new CanvasSource({ ...options, resource: canvas }) });
}
