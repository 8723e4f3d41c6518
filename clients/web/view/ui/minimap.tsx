import { useMemo, useRef } from "preact/hooks";
import type { Game } from "../../control/game.ts";
import { grow, intersection, type Point } from "../../data/geometry.ts";
import { isDoor, middleOf } from "../../data/places.ts";
import type { RoomMap } from "../../data/room_map.ts";
import { words } from "../../data/words.ts";
import { blankCanvas } from "../canvas.ts";
import { plainColour } from "../map/plain_colours.ts";
import { useEvery } from "./use_every.ts";

const size = 320;
const cssColour = (rgb: number) => `#${rgb.toString(16).padStart(6, "0")}`;

export function Minimap({ game }: { game: Game }) {
  const roomMap = game.session.roomMap.value;
  return roomMap ? <Chart key={roomMap} game={game} roomMap={roomMap} /> : null;
}

/** The whole room with its people. A click on it walks there. */
function Chart({ game, roomMap }: { game: Game; roomMap: RoomMap }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawnFrame = useRef(-1);
  const { bounds } = roomMap.projection;
  const scale = size / Math.max(bounds.width, bounds.height);
  const thumbnail = game.stage.thumbnail.value;
  const ground = useMemo(
    () => thumbnail ?? plainPicture(roomMap, scale),
    [thumbnail, roomMap, scale],
  );

  useEvery(200, () => {
    const { framesDrawn, room } = game.stage;
    const context = canvas.current?.getContext("2d");
    const movingOffScreen = room?.people.moving.anywhere;
    if (!context || (framesDrawn === drawnFrame.current && !movingOffScreen)) return;
    drawnFrame.current = movingOffScreen ? -1 : framesDrawn;
    context.clearRect(0, 0, size, size);
    context.drawImage(ground, 0, 0, context.canvas.width, context.canvas.height);
    drawOverlay(context, game, roomMap, scale);
  });

  function walkThere({ offsetX, offsetY }: MouseEvent): void {
    const perPixel = bounds.width / (canvas.current?.clientWidth ?? size);
    const tile = roomMap.projection.tileAt({ x: offsetX * perPixel, y: offsetY * perPixel });
    if (roomMap.terrain.has(...tile)) game.walking.goTo(tile);
  }

  return (
    <div class="minimap" role="img" aria-label={words.minimap}>
      <canvas
        ref={canvas}
        width={Math.ceil(bounds.width * scale)}
        height={Math.ceil(bounds.height * scale)}
        onClick={walkThere}
      />
    </div>
  );
}

function plainPicture({ projection, terrain }: RoomMap, scale: number): HTMLCanvasElement {
  const { width, height } = projection.bounds;
  const context = blankCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const image = context.createImageData(context.canvas.width, context.canvas.height);
  const pixels = new DataView(image.data.buffer);
  for (let y = 0, at = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++, at += 4) {
      const tile = projection.tileAt({ x: (x + 0.5) / scale, y: (y + 0.5) / scale });
      if (terrain.has(...tile))
        pixels.setInt32(at, (plainColour(terrain.factor(...tile)) << 8) | 255);
    }
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}

function drawOverlay(
  context: CanvasRenderingContext2D,
  game: Game,
  roomMap: RoomMap,
  scale: number,
) {
  const { client, camera } = game;
  context.save();
  context.scale(scale, scale);
  context.transform(...roomMap.projection.matrix);
  for (const { at, factor } of client.room.edits()) {
    context.fillStyle = cssColour(plainColour(factor));
    context.fillRect(at[0] - 0.5, at[1] - 0.5, 1, 1);
  }
  context.restore();

  // Kept inside the map, or a small room would show only stray sides of the frame.
  const inside = grow(roomMap.projection.bounds, -2 / scale);
  const { x, y, width, height } = intersection(camera.view, inside);
  Object.assign(context, {
    strokeStyle: game.stage.thumbnail.value ? "#fff" : "#4f5bd5",
    lineWidth: 2.5,
  });
  context.strokeRect(x * scale, y * scale, width * scale, height * scale);

  Object.assign(context, { strokeStyle: "#fff", lineWidth: 4 });
  const dots = (tiles: (Point | undefined)[], radius: number, colour: string) => {
    context.beginPath();
    for (const tile of tiles) {
      if (!tile) continue;
      const centre = roomMap.projection.toPixels(tile.x, tile.y);
      context.moveTo(centre.x * scale + radius, centre.y * scale);
      context.arc(centre.x * scale, centre.y * scale, radius, 0, 2 * Math.PI);
    }
    context.fillStyle = colour;
    context.stroke();
    context.fill();
  };
  const doors = game.session.places.value.all
    .filter((place) => isDoor(place) && !place.hidden)
    .map(middleOf)
    .map(([x, y]) => ({ x, y }));
  dots(doors, 5, "#f5b301");
  dots(
    [...client.room.players.keys()].map((id) => client.positionOf(id)),
    4.5,
    "#e5484d",
  );
  dots([client.positionOf(client.you)], 8, "#4f5bd5");
}
