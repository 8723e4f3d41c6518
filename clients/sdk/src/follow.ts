import type { Client } from "./client.ts";
import type { PlayerId, Walk } from "./protocol.generated.ts";

/**
 * Keeps walking up to a player, until either leaves the room or the returned function is called.
 * Then it calls `ended`.
 */
export function follow(client: Client, player: PlayerId, ended?: () => void): () => void {
  const room = client.room.id;
  let goal: string | undefined;

  function catchUp({ path }: Walk): void {
    // Only a new goal counts, or two who follow each other would never rest.
    const next = path.at(-1)?.slice(0, 2).join();
    if (next === goal) return;
    goal = next;
    client.approach(player).catch(() => {
      goal = undefined;
    });
  }

  function lookAround(): void {
    const walk = client.room.id === room && client.room.players.get(player)?.walk;
    if (walk) catchUp(walk);
    else stop();
  }

  function stop(): void {
    if (listeners.length === 0) return;
    for (const stopListening of listeners.splice(0)) stopListening();
    ended?.();
  }

  const listeners = [
    client.on("walk", (event) => event.player === player && catchUp(event)),
    client.on("leave", (event) => event.player === player && stop()),
    client.on("welcome", lookAround),
  ];
  lookAround();
  return stop;
}
