import type { Place, Tile } from "@plaza/sdk";
import type { Point } from "../data/geometry.ts";
import { nextTileOf } from "../data/motion.ts";
import { middleTileOf } from "../data/places.ts";
import { gestures } from "../view/gestures.ts";
import { listenToDrops, thingAt } from "./dropping.ts";
import type { Game } from "./game.ts";
import { type KeyActions, listenToKeyboard } from "./keyboard.ts";
import { listenToPointer, type PointerActions } from "./pointer.ts";

export const zoomStep = Math.SQRT2;

/** Says what each gesture and key does in the game, until `signal` ends it. */
export function connectInput(game: Game, signal: AbortSignal): void {
  listenToPointer(game.stage.element, pointerActions(game), signal);
  listenToDrops(game, signal);
  // Or the click that a browser makes of a tap would land on the form that the tap has opened.
  const withoutClick = (event: Event) => game.building.tool.value && event.preventDefault();
  game.stage.element.addEventListener("touchend", withoutClick, { signal });
  const forgetKeys = listenToKeyboard(keyActions(game), signal);
  // The way back may lie in the same direction, so keys that are held end with the room.
  signal.addEventListener("abort", game.session.roomId.subscribe(forgetKeys));
}

function pointerActions(game: Game): PointerActions {
  const { camera, session, stage, building, highlights, walking } = game;

  function tileAt(point: Point): Tile {
    const [roomMap, pixel] = [session.roomMap.value, camera.toMap(point)];
    if (!roomMap) return [-1, -1];
    if (building.picksThings) return thingAt(game, point);
    if (building.tool.value) {
      const piece = building.picksPieces ? stage.room?.editLayer.pieceAt(pixel) : undefined;
      return piece ?? roomMap.projection.tileAt(pixel);
    }
    const door = signAt(point, "door-sign");
    return door ? middleTileOf(door) : roomMap.goalAt(pixel, session.places.value);
  }

  function signAt(point: Point, kind: "door-sign" | "marker"): Place | undefined {
    return stage.room?.labels.signs.placeAt(point, kind);
  }

  function usableAt(point: Point): Place | undefined {
    if (building.tool.value || signAt(point, "door-sign")) return undefined;
    return signAt(point, "marker") ?? stage.room?.usableAt(camera.toMap(point));
  }

  function groundAt(point: Point): Tile {
    return session.roomMap.value?.projection.tileAt(camera.toMap(point)) ?? [-1, -1];
  }

  function playerAt(point: Point) {
    if (building.tool.value || signAt(point, "door-sign") || signAt(point, "marker"))
      return undefined;
    const { you } = game.client;
    return (
      stage.room?.labels.playerAt(point, you) ??
      stage.room?.people.playerAt(camera.toMap(point), you) ??
      session.otherSitterOn(tileAt(point))
    );
  }

  function hover(point?: Point): void {
    const roomMap = session.roomMap.value;
    const onPlayer = point && playerAt(point) !== undefined;
    const place = point && !onPlayer ? usableAt(point) : undefined;
    const under = point && !onPlayer && !place ? tileAt(point) : undefined;
    const tile = under && roomMap?.terrain.has(...under) ? under : undefined;
    const places = session.places.value;
    const inviting = onPlayer || place || (tile && (places.isSeat(tile) || places.isDoor(tile)));
    highlights.place.value = place;
    stage.element.classList.toggle("inviting", Boolean(inviting));
    stage.onPan = point && (() => hover(point));
    if (String(tile) !== String(highlights.hover.value)) highlights.hover.value = tile;
  }

  return {
    tap(point) {
      if (!session.roomMap.value) return;
      const player = playerAt(point);
      game.selected.value = player;
      const place = usableAt(point);
      // The view is about to move, and perhaps to change its size.
      if (place) hover();
      if (building.tool.value) building.use(tileAt(point));
      else if (player !== undefined) walking.approachUnlessBeside(player);
      else if (place) walking.use(place);
      else walking.goTo(tileAt(point));
    },
    hover,
    pan(dx, dy) {
      camera.pan(dx, dy);
      stage.invalidate();
    },
    zoom(factor, pivot) {
      game.zoomBy(factor, pivot);
      stage.onPan?.();
    },
    stroke: () => building.stroke(tileAt, groundAt),
  };
}

function keyActions(game: Game): KeyActions {
  const { session, building, highlights, walking, steering, talking } = game;

  /** In build mode the keys move the marked tile, in place of the visitor. */
  function moveCursor([dx, dy]: Tile): void {
    const { me } = session;
    // Or Enter would press the palette's button again.
    game.stage.element.focus();
    const [x, y] = highlights.hover.value ?? (me ? nextTileOf(me.walk, game.client.now()) : [0, 0]);
    if (session.roomMap.value?.terrain.has(x + dx, y + dy))
      highlights.hover.value = [x + dx, y + dy];
  }

  function actionOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
    const cursor = building.tool.value && highlights.hover.value;
    if (ctrlKey || metaKey || altKey) {
      return key === "z" && !altKey && building.tool.value
        ? () => building.edits.undo()
        : undefined;
    }
    if (cursor && (key === "Enter" || key === " ")) return () => building.use(cursor);
    if (key === "Enter") return () => talking.begin();
    if (key === "+" || key === "=") return () => game.zoomBy(zoomStep);
    if (key === "-") return () => game.zoomBy(1 / zoomStep);
    if (key.toLowerCase() === "e" && !building.tool.value) return () => game.using.toggle();
    if (key === "Escape") return dismiss;
    const gesture = gestures[Number(key) - 1];
    return gesture && (() => talking.emote(gesture));
  }

  function dismiss(): void {
    building.choose(undefined);
    // One thing at a time, so that closing what one reads doesn't also end a walk.
    if (game.using.open.value) {
      game.using.close();
    } else {
      walking.stopPursuing();
      game.journeys.cancel();
    }
    game.selected.value = undefined;
  }

  return {
    steer(direction, held, latest) {
      const projection = session.roomMap.value?.projection;
      if (!projection) return;
      // Along the grid's own axes, or half of an isometric map's tiles would be out of reach.
      if (building.tool.value) moveCursor(direction);
      else steering.step(projection.waysFor(direction, latest, game.client.room.diagonals), held);
    },
    halt: () => building.tool.value ?? steering.halt(),
    press(event) {
      const action = actionOf(event);
      if (!event.repeat) action?.();
      return action !== undefined;
    },
  };
}
