import type { MapFiles } from "../../data/download.ts";
import type { Painter } from "../paint/painter.ts";
import { MapView } from "./map_view.ts";

const mostTilesInThumbnail = 100 * 100;
const thumbnailWidth = 384;

/** All of a room's picture that follows from its map alone. It is the slow part to make. */
export interface Scenery {
  files: MapFiles;
  map: MapView;
  /** A small picture of the whole map, if it has art and isn't huge. */
  thumbnail?: HTMLCanvasElement;
}

export function sceneryOf(files: MapFiles, painter: Painter): Scenery {
  const map = new MapView(files);
  const { terrain, projection } = map;
  if (map.plain || terrain.width * terrain.height > mostTilesInThumbnail) return { files, map };
  const { bounds } = projection;
  const scale = thumbnailWidth / Math.max(bounds.width, bounds.height);
  map.show(bounds, 0);
  return { files, map, thumbnail: painter.snapshot(map.root, bounds, scale) };
}
