/** Renders the art. Naming parts, as in `npm run art -- icons`, renders only those. */

import { writeAvatars } from "./client/avatars.ts";
import { writeFurniture } from "./client/furniture.ts";
import { writeIcons } from "./client/icons.ts";
import { writeJson } from "./json.ts";
import { cafe } from "./maps/cafe.ts";
import { park } from "./maps/park.ts";
import { square } from "./maps/square.ts";
import { tilesets } from "./tiled/tilesets.ts";

const town = new URL("../", import.meta.url);
const clientArt = new URL("../clients/web/public/art/", town);

const parts: Record<string, () => void> = {
  avatars: () => writeAvatars(clientArt),
  furniture: () => writeFurniture(clientArt),
  icons: () => writeIcons(clientArt),
  tilesets() {
    for (const tileset of tilesets) tileset.write(new URL("tilesets/", town));
  },
  maps() {
    for (const [id, layOut] of Object.entries({ square, cafe, park })) {
      writeJson(new URL(`${id}.tmj`, town), layOut().toTiled());
    }
  },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(parts, name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". Choose from: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}
for (const [name, render] of Object.entries(parts)) {
  // The maps may have been edited in Tiled since, so they are laid out only on request.
  if (named.length > 0 ? named.includes(name) : name !== "maps") render();
}
