import type { Client, Gesture, Player, PlayerId, Scope } from "@plaza/sdk";
import { Motion } from "./motion.ts";

/** A player with all that shows on and above them. Times are the server's. */
export interface Figure {
  player: Player;
  readonly motion: Motion;
  speech?: { text: string; scope: Scope; since: number; until: number };
  gesture?: { kind: Gesture; since: number; until: number };
  typingUntil?: number;
}

const typingMs = 6000;
const gestureMs = 2600;
const readingMs = (text: string) => Math.min(5000 + 60 * text.length, 12_000);

/** Everyone in the room, as they are to be shown. */
export class Crowd {
  readonly figures = new Map<PlayerId, Figure>();
  readonly #client: Client;
  #room?: string;

  /** `changed` is called after each event that changes how someone looks or moves. */
  constructor(client: Client, changed: () => void) {
    this.#client = client;
    const about = (id: PlayerId, change?: (figure: Figure, now: number) => void) => {
      const figure = this.#refresh(id);
      if (figure) change?.(figure, client.now());
      changed();
    };
    client.on("welcome", () => {
      this.#refreshAll();
      changed();
    });
    client.on("enter", ({ player }) => about(player.id));
    for (const type of ["walk", "leave", "changed"] as const) {
      client.on(type, ({ player }) => about(player));
    }
    client.on("said", ({ player, text, scope }) =>
      about(player, (figure, now) => {
        figure.speech = { text, scope, since: now, until: now + readingMs(text) };
        figure.typingUntil = undefined;
      }),
    );
    const silence = (player: PlayerId) =>
      about(player, (figure) => {
        figure.speech = figure.gesture = figure.typingUntil = undefined;
      });
    client.on("blocks", ({ blocked }) => blocked.forEach(silence));
    client.on("erased", ({ player }) => silence(player));
    client.on("typing", ({ player, active }) =>
      about(player, (figure, now) => {
        figure.typingUntil = active ? now + typingMs : undefined;
      }),
    );
    client.on("emoted", ({ player, gesture }) =>
      about(player, (figure, now) => {
        figure.gesture = { kind: gesture, since: now, until: now + gestureMs };
      }),
    );
    this.#refreshAll();
  }

  /** Drops the signs that are over. Returns the time at which the next one will be. */
  expire(now: number): number {
    let next = Infinity;
    const isOver = (until = Infinity) => {
      if (until > now) next = Math.min(next, until);
      return until <= now;
    };
    for (const figure of this.figures.values()) {
      if (isOver(figure.speech?.until)) figure.speech = undefined;
      if (isOver(figure.gesture?.until)) figure.gesture = undefined;
      if (isOver(figure.typingUntil)) figure.typingUntil = undefined;
    }
    return next;
  }

  /** After a resume the figures stay, so that they glide to where they have got meanwhile. */
  #refreshAll(): void {
    const { id, players } = this.#client.room;
    if (id !== this.#room) this.figures.clear();
    this.#room = id;
    for (const player of new Set([...this.figures.keys(), ...players.keys()]))
      this.#refresh(player);
  }

  #refresh(id: PlayerId): Figure | undefined {
    const player = this.#client.room.players.get(id);
    if (!player) {
      this.figures.delete(id);
      return undefined;
    }
    const figure = this.figures.get(id) ?? { player, motion: new Motion(player.walk) };
    if (figure.player.walk !== player.walk) figure.motion.replace(player.walk, this.#client.now());
    figure.player = player;
    this.figures.set(id, figure);
    return figure;
  }
}
