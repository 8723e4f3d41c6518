import type { Tile } from "@plaza/sdk";

export interface KeyActions {
  /** A direction on the screen: when its keys go down, and again and again while they are `held`. */
  steer(direction: Tile, held: boolean): void;
  /** Keys that had been held were let go. */
  halt(): void;
  /** Any other key. Returns whether it meant something. */
  press(event: KeyboardEvent): boolean;
}

/** By place on the keyboard, so that they are in reach on any layout. */
const directions: Record<string, Tile> = {
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
};

const repeatMs = 200;

export function listenToKeyboard(actions: KeyActions, signal: AbortSignal): void {
  const down = new Map<string, Tile>();
  let repeater: ReturnType<typeof setInterval> | undefined;
  let held = false;

  function steer(): void {
    const sum = (axis: 0 | 1) => Math.sign([...down.values()].reduce((s, d) => s + d[axis], 0));
    if (sum(0) || sum(1)) actions.steer([sum(0), sum(1)], held);
  }

  function releaseAll(): void {
    down.clear();
    clearInterval(repeater);
    repeater = undefined;
    if (held) actions.halt();
    held = false;
  }

  function keyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || belongsToControl(event)) return;
    const direction = !(event.ctrlKey || event.metaKey || event.altKey) && directions[event.code];
    if (direction || actions.press(event)) event.preventDefault();
    if (!direction || down.has(event.code)) return;
    down.set(event.code, direction);
    steer();
    repeater ??= setInterval(() => {
      held = true;
      steer();
    }, repeatMs);
  }

  function keyUp({ code }: KeyboardEvent): void {
    if (down.delete(code) && down.size === 0) releaseAll();
  }

  addEventListener("keydown", keyDown, { signal });
  addEventListener("keyup", keyUp, { signal });
  addEventListener("blur", releaseAll, { signal });
  signal.addEventListener("abort", releaseAll);
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("input, select, textarea, dialog, [role=log]")) return true;
  return (key === "Enter" || key === " ") && target.closest("button, a") !== null;
}
