import { writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import UPNG from "upng-js";
import { quantise } from "./quantise.ts";
import { svgDocument } from "./svg.ts";

/** The most that a PNG's palette holds. With one, a file is a third as large. */
const fullPalette = 256;

export function writePng(
  file: URL,
  width: number,
  height: number,
  content: string,
  colours = fullPalette,
): void {
  const options = { font: { loadSystemFonts: false } };
  const png = new Uint8Array(
    new Resvg(svgDocument(width, height, content), options).render().asPng(),
  );
  const frames = UPNG.toRGBA8(UPNG.decode(png.buffer));
  const reduced = frames.map((pixels) => quantise(pixels, width, colours));
  const losslessly = 0;
  writeFileSync(file, new Uint8Array(UPNG.encode(reduced, width, height, losslessly)));
}
