import { arrivalOf, type Place, type PlayerId, type PlazaError, type Tile } from "@plaza/sdk";
import { signal } from "@preact/signals";
import type { Sighting } from "../data/http.generated.ts";
import { middleTileOf } from "../data/places.ts";
import type { Session } from "../data/session.ts";
import type { Walking } from "./walking.ts";

/** A way through doors, until its last room is reached. */
interface Trip {
  name: string;
  room: string;
  /** Tiles of that room, of which the first that has a way is used to show it. */
  aims: Tile[];
  /** Asks the server to take us there. Without it, nothing is known to walk to. */
  setOut?(): Promise<unknown>;
  /** What is left to do in that room. */
  finish?(): void;
}

/** The server says nothing when a journey is overruled, as by a moderator's call. We just stand. */
const standstillMs = 4000;

/** Walks to a room, a place or a person anywhere, and goes straight there where no way leads. */
export class Journeys {
  /** `rooms` are those that are still to be entered. */
  readonly shown = signal<{ name: string; rooms: string[] } | undefined>(undefined);
  readonly #session: Session;
  readonly #walking: Walking;
  readonly #visit: (room: string) => Promise<void>;
  #trip?: Trip;
  #standstill?: ReturnType<typeof setTimeout>;

  constructor(session: Session, walking: Walking, visit: (room: string) => Promise<void>) {
    this.#session = session;
    this.#walking = walking;
    this.#visit = visit;
    const { client } = session;
    walking.wishes.subscribe(() => this.forget());
    walking.awaitedRoom.subscribe(() => this.#watchForStandstill());
    client.on("welcome", () => this.#carryOn());
    client.on("walk", ({ player }) => player === client.you && this.#watchForStandstill());
    // One with a room is a door that stayed shut, which the server goes round.
    client.on("error", ({ re, room }) => re === undefined && !room && this.forget());
    client.on("status", (status) => {
      if (status !== "online") clearTimeout(this.#standstill);
      // A pursuit takes itself up again.
      else if (!walking.isPursuing) this.#trip?.setOut?.().catch(() => this.forget());
    });
  }

  // Each of these three rejects with the reason if the room can't be entered.

  async toRoom(room: string, name: string): Promise<void> {
    const aims = await this.#arrivalsOf(room);
    await this.#begin({ name, room, aims, setOut: this.#mover(room, aims[0]) });
  }

  async toPlace(room: string, place: Place): Promise<void> {
    const { client } = this.#session;
    const tile = middleTileOf(place);
    const setOut = this.#mover(room, tile);
    const aims = room === client.room.id ? [] : [tile, ...(await this.#arrivalsOf(room))];
    const finish = () => {
      this.#walking.begin();
      client
        .use(place.id)
        // A part of a room may be reached only by way of another room.
        .catch((error) =>
          error.code === "no_path" && !error.rule ? setOut?.() : Promise.reject(error),
        )
        .catch((error) => this.#walking.report(error));
    };
    await this.#begin({ name: place.name ?? place.id, room, aims, setOut, finish });
  }

  async toPerson({ player, name, room }: Sighting): Promise<void> {
    const { client } = this.#session;
    await this.#begin({
      name,
      room,
      aims: room === client.room.id ? [] : await this.#arrivalsOf(room),
      setOut: () => this.#pursue(player),
      finish: () => this.#walking.approach(player),
    });
  }

  cancel(): void {
    if (this.#trip) this.#session.client.stop().catch(() => {});
    this.forget();
  }

  /** For a journey that the server has ended, or is about to. */
  forget(): void {
    clearTimeout(this.#standstill);
    if (!this.#trip) return;
    this.#trip = this.shown.value = undefined;
    this.#walking.stopPursuing();
  }

  /** Rejects if it can't begin. A later end is told to the visitor. */
  #pursue(player: PlayerId): Promise<void> {
    return new Promise((resolve, reject) => {
      let hasBegun = false;
      this.#walking.pursue(
        player,
        (why) => {
          if (!hasBegun) return reject(why);
          this.forget();
          this.#walking.report(why);
        },
        () => {
          hasBegun = true;
          resolve();
        },
      );
    });
  }

  #mover(room: string, to?: Tile): Trip["setOut"] {
    return to && (() => this.#session.client.move(to, { room, nearest: true }));
  }

  /** Its spawn, or else an entry. Nothing for a room that we may not look into. */
  async #arrivalsOf(room: string): Promise<Tile[]> {
    const places = await this.#session.placesOf(room).catch(() => []);
    const arrival = places.find(({ spawn }) => spawn) ?? places.find(({ entry }) => entry);
    return arrival ? [middleTileOf(arrival)] : [];
  }

  async #begin(trip: Trip): Promise<void> {
    const isThere = () => this.#session.client.room.id === trip.room;
    if (!isThere() && (await this.#setOut(trip))) return;
    if (!isThere()) await this.#visit(trip.room);
    if (isThere()) trip.finish?.();
  }

  /** Returns false if no way leads there. */
  async #setOut(trip: Trip): Promise<boolean> {
    if (!trip.setOut) return false;
    this.#walking.stopPursuing();
    this.#walking.begin();
    this.#trip = trip;
    try {
      await trip.setOut();
    } catch (error) {
      if (this.#trip !== trip) return true;
      this.forget();
      return (error as PlazaError).code === "superseded";
    }
    if (this.#trip === trip) this.#carryOn();
    return true;
  }

  #carryOn(): void {
    const trip = this.#trip;
    if (!trip) return;
    if (this.#session.client.room.id === trip.room) {
      this.forget();
      trip.finish?.();
      return;
    }
    this.shown.value ??= { name: trip.name, rooms: [trip.room] };
    this.#watchForStandstill();
    void this.#showWay(trip);
  }

  async #showWay(trip: Trip): Promise<void> {
    const from = this.#session.client.room;
    for (const aim of trip.aims) {
      const route = await this.#session.routeTo(trip.room, aim).catch(() => undefined);
      if (this.#trip !== trip || this.#session.client.room !== from) return;
      if (!route) continue;
      this.shown.value = { name: trip.name, rooms: route.legs.slice(1).map(({ room }) => room) };
      return;
    }
  }

  #watchForStandstill(): void {
    const { client, me } = this.#session;
    clearTimeout(this.#standstill);
    if (!this.#trip || !me || this.#walking.awaitedRoom.peek()) return;
    const walkingMs = Math.max(0, arrivalOf(me.walk) - client.now());
    this.#standstill = setTimeout(() => this.forget(), walkingMs + standstillMs);
  }
}
