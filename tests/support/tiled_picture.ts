// A map as Tiled itself draws it.

import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { folderWith } from "./plaza.ts";

/** Tiled frames a picture in its own way, so this colour marks pixel -1,-1 of our scene in it. */
export const cornerMark = [1, 254, 3];

interface TiledLayer {
  type: string;
  name: string;
  visible: boolean;
  layers?: TiledLayer[];
  objects?: { gid?: number; visible: boolean }[];
}

interface TiledMap {
  orientation: string;
  height: number;
  tilewidth: number;
  tileheight: number;
  layers: TiledLayer[];
}

/** As `plaza map check` gives it. */
interface Grid {
  origin: [number, number];
  height: number;
}

const home = folderWith();

function runTiled(program: string, args: string[]) {
  const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", QT_QPA_PLATFORM: "offscreen" };
  return promisify(execFile)(program, args, { env });
}

/** Tiled also shows collision layers, and outlines objects that are only shapes. */
function hideEditorMarks(layers: TiledLayer[] = []) {
  for (const layer of layers) {
    if (layer.type !== "group" && /collid|collis|^blocked$/i.test(layer.name))
      layer.visible = false;
    for (const object of layer.objects ?? []) object.visible &&= object.gid !== undefined;
    hideEditorMarks(layer.layers);
  }
}

/** The top left of our scene, in Tiled's pixels. */
function sceneCorner(map: TiledMap, { origin: [x, y], height }: Grid): [number, number] {
  if (map.orientation === "orthogonal") return [x * map.tilewidth, y * map.tileheight];
  return [((x - y + map.height - height) * map.tilewidth) / 2, ((x + y) * map.tileheight) / 2];
}

/** A PNG by tmxrasterizer. Writes its working files beside the map. */
export async function drawnByTiled(file: string, grid: Grid): Promise<Buffer> {
  // The editor resolves templates, which tmxrasterizer 1.8 can't read.
  const plain = `${file}.plain.json`;
  await runTiled("tiled", ["--detach-templates", "--export-map", "json", file, plain]);
  const map: TiledMap = JSON.parse(readFileSync(plain, "utf8"));
  hideEditorMarks(map.layers);

  const image = join(dirname(file), "corner.ppm");
  writeFileSync(image, `P3 1 1 255 ${cornerMark.join(" ")}\n`);
  const [x, y] = sceneCorner(map, grid);
  const mark = { type: "imagelayer", visible: true, opacity: 1, offsetx: x - 1, offsety: y - 1 };
  writeFileSync(plain, JSON.stringify({ ...map, layers: [...map.layers, { ...mark, image }] }));

  await runTiled("tmxrasterizer", ["--no-smoothing", plain, `${plain}.png`]);
  return readFileSync(`${plain}.png`);
}
