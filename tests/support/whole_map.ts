import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { Page } from "playwright-core";

let script: string | undefined;

/** A PNG of a room's whole map, by the game's own drawing code. `page` is any page of that server. */
export async function pictureOfMap(page: Page, room: string, webgl: boolean): Promise<Buffer> {
  script ??= buildSync({
    entryPoints: [fileURLToPath(new URL("whole_map.page.ts", import.meta.url))],
    bundle: true,
    write: false,
    globalName: "wholeMap",
  }).outputFiles[0]?.text;
  const call = `wholeMap.drawWholeMap(${JSON.stringify(room)}, ${webgl})`;
  const dataUrl = await page.evaluate<string>(`(() => { ${script}; return ${call}; })()`);
  return Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64");
}
