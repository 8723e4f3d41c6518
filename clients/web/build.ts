// Bundles each page into dist/, which the server serves as it is.
import { cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = fileURLToPath(new URL(".", import.meta.url));
const dist = join(web, "dist");

/** A page's folder has an index.html and a main.tsx, which becomes NAME.js and NAME.css. */
const pages = [
  { name: "game", folder: ".", html: "index.html" },
  { name: "lab", folder: "lab", html: "lab.html" },
  { name: "admin", folder: "admin", html: "admin.html" },
].filter(({ folder }) => existsSync(join(web, folder, "main.tsx")));

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
if (existsSync(join(web, "public"))) cpSync(join(web, "public"), dist, { recursive: true });
for (const { folder, html } of pages) cpSync(join(web, folder, "index.html"), join(dist, html));

await build({
  entryPoints: pages.map(({ name, folder }) => ({ in: join(web, folder, "main.tsx"), out: name })),
  outdir: dist,
  bundle: true,
  format: "esm",
  target: ["es2022", "safari16"],
  minify: true,
  logLevel: "warning",
});
