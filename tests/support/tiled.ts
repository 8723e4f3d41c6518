// Small Tiled maps, drawn as text. A tile is one pixel.

/** A rectangle of one tile, with a class and properties. */
export function area(x: number, y: number, kind: string, properties: Record<string, string> = {}) {
  return {
    x,
    y,
    width: 1,
    height: 1,
    type: kind,
    name: properties.name ?? "",
    properties: Object.entries(properties).map(([name, value]) => ({
      name,
      type: "string",
      value,
    })),
  };
}

/** A picture of one pixel, for the tileset's "tiles.png". */
export const tilesPng = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

/** `@` is a wall. With `left`, the map is infinite and begins at that column. */
export function tiledMap(rows: string[], objects: object[] = [], left?: number): string {
  const size = { width: rows[0].length, height: rows.length };
  const layer = (name: string, tile: (mark: string) => number) => {
    const cells = { ...size, data: [...rows.join("")].map(tile) };
    const content = left === undefined ? cells : { ...size, chunks: [{ x: left, y: 0, ...cells }] };
    return { type: "tilelayer", name, ...content };
  };
  const tile = { tilewidth: 1, tileheight: 1 };
  return JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    infinite: left !== undefined,
    ...size,
    ...tile,
    tilesets: [
      {
        firstgid: 1,
        name: "tiles",
        image: "tiles.png",
        imagewidth: 1,
        imageheight: 1,
        columns: 1,
        tilecount: 1,
        ...tile,
      },
    ],
    layers: [
      layer("ground", () => 1),
      layer("collisions", (mark) => (mark === "@" ? 1 : 0)),
      { type: "objectgroup", name: "places", objects },
    ],
  });
}
