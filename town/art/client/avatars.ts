/** The avatar sheets: one a layer and style, grey wherever the client tints them. */

import { writePng } from "../draw/png.ts";
import { element, moved, range, rect } from "../draw/svg.ts";
import { tile, topDownTileWidth } from "../draw/view.ts";
import { writeJson } from "../json.ts";
import { bodyParts, type Top, tops } from "../people/body.ts";
import { type HairStyle, hairStyles, headParts } from "../people/head.ts";
import {
  Figure,
  type Layer,
  layers,
  type Part,
  sitting,
  standing,
  walking,
} from "../people/pose.ts";

const frame = { width: 80, height: 128 };
const anchor = { x: 40, y: 112 };
const directions = ["s", "sw", "w", "nw", "n", "ne", "e", "se"];
const walkFrames = range(8);
const poses = [standing, ...walkFrames.map((step) => walking(step / walkFrames.length)), sitting];
const [width, height] = [frame.width * poses.length, frame.height * directions.length];

interface Outfit {
  top?: Top;
  hair?: HairStyle;
  glasses?: boolean;
}

// Stored looks are positions in these lists, so add only at their ends.
const styles: Record<Layer, Record<string, Outfit>> = {
  skin: { skin: {} },
  trousers: { trousers: {} },
  top: Object.fromEntries(tops.map((top) => [`top-${top}`, { top }])),
  details: { face: {}, "face-glasses": { glasses: true } },
  hair: Object.fromEntries(hairStyles.map((hair) => [`hair-${hair}`, { hair }])),
};

const tints: Record<Layer, string[]> = {
  skin: ["#ffe0c7", "#f7c9a0", "#e2aa78", "#c58a5c", "#a06b47", "#7d5139"],
  trousers: ["#4f6d9e", "#45455a", "#9a7350", "#5f8563", "#e6d8bb", "#99506a"],
  top: [
    "#f2645a",
    "#ff9e45",
    "#ffd452",
    "#72c76c",
    "#38bdb2",
    "#55a2f2",
    "#a585ed",
    "#ff92bd",
    "#fff8ea",
    "#5c6685",
  ],
  details: ["#ffffff"],
  hair: ["#473a45", "#75492f", "#b0713a", "#f4cd6e", "#e06a35", "#e3e0e8", "#f28bb4", "#5c8fdb"],
};

/** A layer that is tinted is all greys, of which few will do. */
const coloursOf = (layer: Layer) => (tints[layer].length > 1 ? 48 : 128);

const inked = (picture: string, colour: string) =>
  picture.replaceAll(/"#[0-9a-f]{6}"/g, `"${colour}"`);

/** Later layers simply cover this one. Where an earlier one is in front, this one gets a hole. */
function stencil(parts: Part[], layer: Layer): string {
  const inks = parts.map((part) => {
    if (part.layer === layer) return inked(part.picture, "#ffffff");
    return layers.indexOf(part.layer) < layers.indexOf(layer) ? inked(part.picture, "#000000") : "";
  });
  return inks.join("");
}

function sheet(layer: Layer, { top = "shirt", hair = "short", glasses = false }: Outfit): string {
  const everyFrame = (draw: (parts: Part[]) => string) =>
    directions
      .flatMap((_, row) =>
        poses.map((pose, column) => {
          const figure = new Figure(pose, (-row * Math.PI) / 4);
          const parts = [...bodyParts(figure, top), ...headParts(figure, hair, glasses)];
          parts.sort((a, b) => a.order - b.order);
          return moved(
            [column * frame.width + anchor.x, row * frame.height + anchor.y],
            draw(parts),
          );
        }),
      )
      .join("");
  const holes = rect(0, 0, width, height, "#ffffff") + everyFrame((parts) => stencil(parts, layer));
  const own = everyFrame((parts) =>
    parts.map((part) => (part.layer === layer ? part.picture : "")).join(""),
  );
  return (
    element(
      "mask",
      { id: "holes", maskUnits: "userSpaceOnUse", x: 0, y: 0, width, height },
      holes,
    ) + element("g", { mask: "url(#holes)" }, own)
  );
}

export function writeAvatars(folder: URL): void {
  const fileOf = (style: string) => `avatar-${style}.png`;
  for (const layer of layers) {
    for (const [style, outfit] of Object.entries(styles[layer])) {
      writePng(
        new URL(fileOf(style), folder),
        width,
        height,
        sheet(layer, outfit),
        coloursOf(layer),
      );
    }
  }
  writeJson(new URL("avatars.json", folder), {
    tileWidth: { isometric: tile.width, orthogonal: topDownTileWidth },
    frame,
    anchor,
    height: 104,
    directions,
    poses: { stand: [0], walk: walkFrames.map((step) => step + 1), sit: [poses.length - 1] },
    tilesPerCycle: 1.8,
    layers: layers.map((name) => ({
      name,
      sheets: Object.keys(styles[name]).map(fileOf),
      tints: tints[name],
    })),
  });
}
