import type { Tile } from "@plaza/sdk";
import type { Point } from "../data/geometry.ts";
import { nextTileOf } from "../data/motion.ts";
import { gestures } from "../view/gestures.ts";
import type { Game } from "./game.ts";
import { type KeyActions, listenToKeyboard } from "./keyboard.ts";
import { listenToPointer, type PointerActions } from "./pointer.ts";

export const zoomStep = Math.SQRT2;

/** Says what each gesture and key does in the game, until `signal` ends it. */
export function connectInput(game: Game, signal: AbortSignal): void {
  listenToPointer(game.stage.element, pointerActions(game), signal);
  const forgetKeys = listenToKeyboard(keyActions(game), signal);
  // The way back may lie in the same direction, so keys that are held end with the room.
  signal.addEventListener("abort", game.session.roomId.subscribe(forgetKeys));
}

function pointerActions(game: Game): PointerActions {
  const { camera, session, stage, building, highlights, walking } = game;

  function tileAt(point: Point): Tile {
    const [roomMap, pixel] = [session.roomMap.value, camera.toMap(point)];
    if (!roomMap) return [-1, -1];
    if (building.tool.value) {
      const piece = building.picksPieces ? stage.room?.editLayer.pieceAt(pixel) : undefined;
      return piece ?? roomMap.projection.tileAt(pixel);
    }
    return stage.room?.labels.doorAt(point) ?? roomMap.goalAt(pixel);
  }

  function playerAt(point: Point) {
    if (building.tool.value || stage.room?.labels.doorAt(point)) return undefined;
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
    const under = point && !onPlayer ? tileAt(point) : undefined;
    const tile = under && roomMap?.terrain.has(...under) ? under : undefined;
    const inviting = onPlayer || (tile && (roomMap?.isSeat(tile) || roomMap?.isDoor(tile)));
    stage.element.classList.toggle("inviting", Boolean(inviting));
    stage.onPan = point && (() => hover(point));
    if (String(tile) !== String(highlights.hover.value)) highlights.hover.value = tile;
  }

  return {
    tap(point) {
      if (!session.roomMap.value) return;
      const player = playerAt(point);
      game.selected.value = player;
      if (building.tool.value) building.use(tileAt(point));
      else if (player === undefined) walking.goTo(tileAt(point));
      else walking.approachUnlessBeside(player);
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
    stroke: () => building.stroke(tileAt),
  };
}

function keyActions(game: Game): KeyActions {
  const { session, building, highlights, walking, talking } = game;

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
    if (key === "Escape") return dismiss;
    const gesture = gestures[Number(key) - 1];
    return gesture && (() => talking.emote(gesture));
  }

  function dismiss(): void {
    building.choose(undefined);
    walking.stopFollowing();
    game.selected.value = undefined;
  }

  return {
    steer(direction, held) {
      const step = session.roomMap.value?.projection.gridStep(direction);
      if (!step) return;
      // Along the grid's own axes, or half of an isometric map's tiles would be out of reach.
      if (building.tool.value) moveCursor(direction);
      else walking.step(step, held);
    },
    halt: () => building.tool.value ?? walking.halt(),
    press(event) {
      const action = actionOf(event);
      if (!event.repeat) action?.();
      return action !== undefined;
    },
  };
}
