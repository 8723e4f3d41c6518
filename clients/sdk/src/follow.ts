import type { Client } from "./client.ts";
import type { PlazaError } from "./error.ts";
import type { PlayerId, UnfollowedEvent } from "./protocol.generated.ts";

/** Long enough for a page to reload. */
const returnWaitMs = 15_000;
/** Between tries at a full room. Doors open once a second, so this leaves the rate to spare. */
const retryMs = 2000;
const mostMisses = returnWaitMs / retryMs;

export interface FollowListeners {
  /** The server has accepted the first request. */
  began?(): void;
  /** Is told a full room on the way, and nothing once that wait is over. */
  waiting?(room?: string): void;
}

/**
 * `client.follow`, taken up again after the other's reload, after our own reconnect, and while a
 * room on the way is full. `ended` is told the reason of `unfollowed`, or the code of a refusal.
 * The returned function stops it.
 */
export function follow(
  client: Client,
  player: PlayerId,
  ended?: (reason: string) => void,
  { began, waiting }: FollowListeners = {},
): () => void {
  let unanswered = 0;
  /** Runs while the server isn't following for us: the other may return, or a room have space. */
  let pause: ReturnType<typeof setTimeout> | undefined;
  let here = client.room.id;
  let fullRoom: string | undefined;
  /** The server keeps out of a room that has refused us, until it is asked anew. */
  let wasKeptOut = false;

  function ask(refused: (code: string) => void, accepted?: () => void): void {
    clearTimeout(pause);
    pause = undefined;
    wasKeptOut = false;
    unanswered++;
    client.follow(player).then(
      () => {
        unanswered--;
        if (listeners.length > 0) accepted?.();
        // A way to them may have opened in our own room.
        if (!wasKeptOut && client.room.players.has(player)) waitFor(undefined);
      },
      ({ code }: PlazaError) => {
        unanswered--;
        // A lost connection asks again when it is back.
        if (code !== "disconnected" && listeners.length > 0) refused(code);
      },
    );
  }

  function askAgain(): void {
    if (fullRoom) retry();
    else ask((code) => (code === "no_player" ? awaitReturn() : end(code)));
  }

  /** No `enter` tells of a return to another room, so a few refusals in a row are borne. */
  function retry(misses = 1): void {
    ask((code) =>
      code !== "superseded" && misses < mostMisses ? retrySoon(misses + 1) : end(code),
    );
  }

  function retrySoon(misses?: number): void {
    pause ??= setTimeout(() => retry(misses), retryMs);
  }

  function waitFor(room?: string): void {
    if (room !== fullRoom) waiting?.(room);
    fullRoom = room;
  }

  function awaitReturn(): void {
    pause ??= setTimeout(() => end("gone"), returnWaitMs);
  }

  /** Decides once the whole frame is in, which may also hold our answer or the other's `leave`. */
  function onUnfollowed({ reason }: UnfollowedEvent): void {
    // That is the end of an earlier following, which ours replaces.
    if (reason === "moved" && unanswered > 0) return;
    queueMicrotask(() => {
      if (listeners.length === 0 || (reason === "gone" && pause !== undefined)) return;
      if (reason !== "moved" && wasKeptOut) retrySoon();
      else end(reason);
    });
  }

  function end(reason: string): void {
    if (listeners.length === 0) return;
    clearTimeout(pause);
    for (const stopListening of listeners.splice(0)) stopListening();
    waitFor(undefined);
    ended?.(reason);
  }

  const listeners = [
    client.on("unfollowed", onUnfollowed),
    client.on("leave", ({ player: who, reason }) => {
      if (who === player && (reason === "left" || reason === "timeout")) awaitReturn();
    }),
    client.on("enter", (event) => {
      if (event.player.id !== player) return;
      waitFor(undefined);
      if (pause !== undefined) askAgain();
    }),
    client.on("error", ({ code, re, room }) => {
      if (code !== "room_full" || re !== undefined || !room) return;
      wasKeptOut = true;
      waitFor(room);
    }),
    client.on("welcome", ({ room }) => {
      if (room.id === here) return;
      here = room.id;
      waitFor(undefined);
      if (pause !== undefined) end("moved");
    }),
    client.on("walk", ({ player: who, re }) => {
      if (who === client.you && re !== undefined && pause !== undefined) end("moved");
    }),
    client.on("erased", (event) => event.player === player && end("gone")),
    client.on("status", (status) => {
      if (status === "online") askAgain();
      else if (status === "closed") end("disconnected");
    }),
  ];
  ask(end, began);
  return () => {
    if (listeners.length > 0 && pause === undefined) client.stop().catch(() => {});
    end("moved");
  };
}
