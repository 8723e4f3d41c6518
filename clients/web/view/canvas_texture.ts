import { CanvasSource, Texture, type TextureSourceOptions } from "pixi.js";

export function textureOf(
  { canvas }: CanvasRenderingContext2D,
  options: Omit<TextureSourceOptions, "resource"> = {},
): Texture {
  return new Texture({ source: new CanvasSource({ ...options, resource: canvas }) });
}
