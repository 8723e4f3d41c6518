import type { Lab } from "./lab.ts";

export function bindShortcuts(lab: Lab): void {
  const plain: Record<string, () => void> = {
    k: () => lab.playback.toggle(),
    j: () => lab.playback.stepBy(-1),
    l: () => lab.playback.stepBy(1),
  };
  addEventListener("keydown", (event) => {
    // These take letters themselves.
    if ((event.target as Element).matches("select, input[type=number]") || event.altKey) return;
    const key = event.key.toLowerCase();
    if (!event.ctrlKey && !event.metaKey) plain[key]?.();
    else if (key === "z" && !event.shiftKey) lab.undo();
  });
}
