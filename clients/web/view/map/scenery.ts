import type { MapFiles } from "../../data/download.ts";
import type { Steps } from "../chore.ts";
import type { Painter } from "../paint/painter.ts";
import { Atlas } from "./atlas.ts";
import { MapView } from "./map_view.ts";

const mostTilesInThumbnail = 100 * 100;
const thumbnailWidth = 384;

/** All of a room's picture that follows from its map alone. It is the slow part to make. */
export interface Scenery {
  map: MapView;
  /** A small picture of the whole map, if it has art and isn't huge. */
  thumbnail?: HTMLCanvasElement;
}

export function* sceneryOf(files: MapFiles, painter: Painter): Steps<Scenery> {
  const map = new MapView(files, yield* Atlas.of(files));
  const { terrain, projection } = map;
  if (map.plain || terrain.width * terrain.height > mostTilesInThumbnail) return { map };
  const { bounds } = projection;
  const scale = thumbnailWidth / Math.max(bounds.width, bounds.height);
  map.show(bounds, 0);
  return { map, thumbnail: yield* painter.snapshot(map.root, bounds, scale) };
}
