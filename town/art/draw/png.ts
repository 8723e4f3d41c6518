import { writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import UPNG from "upng-js";
import { svgDocument } from "./svg.ts";

/** 256 colours make a file a third as large, but put rings into wide glows and shadows. */
export type Colours = 256 | "all";

export function writePng(
  file: URL,
  width: number,
  height: number,
  content: string,
  colours: Colours = "all",
): void {
  const options = { font: { loadSystemFonts: false } };
  const png = new Uint8Array(
    new Resvg(svgDocument(width, height, content), options).render().asPng(),
  );
  const reduced = (count: number) =>
    UPNG.encode(UPNG.toRGBA8(UPNG.decode(png.buffer)), width, height, count);
  writeFileSync(file, colours === "all" ? png : new Uint8Array(reduced(colours)));
}
