import type { PackedNumbers } from "./scene.generated.ts";

export type Numbers = Uint8Array | Uint16Array | Uint32Array;

export function unpack({ bytes, data }: PackedNumbers): Numbers {
  const text = atob(data);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < raw.length; i++) raw[i] = text.charCodeAt(i);
  // Typed arrays have the machine's byte order, which is little-endian wherever browsers run.
  if (bytes === 1) return raw;
  return bytes === 2 ? new Uint16Array(raw.buffer) : new Uint32Array(raw.buffer);
}
