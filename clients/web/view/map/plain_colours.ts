import { clamp } from "../../data/geometry.ts";
import type { Terrain } from "../../data/terrain.ts";

export const wallColour = 0x3d4a63;
const floor = 0xf1ebdc;
const quick = 0xf2c879;
const slow = 0x5c9e6b;

/** The colour of a tile without art: sandier where walking is quick, greener where it is slow. */
export function plainColour(factor: number): number {
  if (factor === 0) return wallColour;
  if (factor === 1) return floor;
  const share = clamp(0.35 + Math.abs(Math.log2(factor)) * (factor < 1 ? 0.5 : 0.2), 0, 1);
  const far = factor < 1 ? quick : slow;
  const channel = (shift: number) =>
    Math.round(((floor >> shift) & 255) * (1 - share) + ((far >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** Each tile's colour as RGBA, row by row. */
export function plainTexels(terrain: Terrain, wallAlpha: number): ArrayBuffer {
  const texels = new DataView(new ArrayBuffer(terrain.width * terrain.height * 4));
  const known = new Map<number, number>();
  for (let y = 0, at = 0; y < terrain.height; y++) {
    for (let x = 0; x < terrain.width; x++, at += 4) {
      const factor = terrain.factor(x, y);
      if (!known.has(factor))
        known.set(factor, (plainColour(factor) << 8) | (factor ? 255 : wallAlpha));
      texels.setInt32(at, known.get(factor) ?? 0);
    }
  }
  return texels.buffer;
}
