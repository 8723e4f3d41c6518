import { writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import { svgDocument } from "./svg.ts";

export function writePng(file: URL, width: number, height: number, content: string): void {
  const options = { font: { loadSystemFonts: false } };
  writeFileSync(file, new Resvg(svgDocument(width, height, content), options).render().asPng());
}
