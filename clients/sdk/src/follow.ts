import type { Client } from "./client.ts";
import type { LeaveEvent, PlayerId, Walk } from "./protocol.generated.ts";

/** Long enough for a page to reload. */
const returnWaitMs = 15_000;

/**
 * Keeps walking up to a player, until either leaves the room or the returned function is called.
 * Then it calls `ended`. A player who reloads or loses their connection is waited for a little.
 */
export function follow(client: Client, player: PlayerId, ended?: () => void): () => void {
  const room = client.room.id;
  let goal: string | undefined;
  let returnTimer: ReturnType<typeof setTimeout> | undefined;

  function catchUp({ path }: Walk): void {
    clearTimeout(returnTimer);
    returnTimer = undefined;
    // Only a new goal counts, or two who follow each other would never rest.
    const next = path.at(-1)?.slice(0, 2).join();
    if (next === goal) return;
    goal = next;
    client.approach(player).catch(() => {
      goal = undefined;
    });
  }

  function awaitReturn(): void {
    goal = undefined;
    returnTimer ??= setTimeout(stop, returnWaitMs);
  }

  function onLeave({ reason }: LeaveEvent): void {
    if (reason === "left" || reason === "timeout") awaitReturn();
    else stop();
  }

  function onWelcome(): void {
    const walk = client.room.players.get(player)?.walk;
    if (client.room.id !== room) stop();
    else if (walk) catchUp(walk);
    else awaitReturn();
  }

  function stop(): void {
    if (listeners.length === 0) return;
    clearTimeout(returnTimer);
    for (const stopListening of listeners.splice(0)) stopListening();
    ended?.();
  }

  const listeners = [
    client.on("walk", (event) => event.player === player && catchUp(event)),
    client.on("enter", (event) => event.player.id === player && catchUp(event.player.walk)),
    client.on("leave", (event) => event.player === player && onLeave(event)),
    client.on("erased", (event) => event.player === player && stop()),
    client.on("welcome", onWelcome),
    client.on("status", (status) => status === "closed" && stop()),
  ];
  const walk = client.room.players.get(player)?.walk;
  if (walk) catchUp(walk);
  else stop();
  return stop;
}
