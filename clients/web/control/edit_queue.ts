import type { Client, EditedTile, Place, PlazaError } from "@plaza/sdk";
import { signal } from "@preact/signals";
import { restoring, sameEdits, type TileChange } from "../data/edits.ts";
import type { Notices } from "../data/notices.ts";
import { type Edit, type PlaceChange, samePlace } from "../data/place_edits.ts";
import { callRoom, placesIn } from "../data/room_api.ts";
import { explainToBuilder, words } from "../data/words.ts";

/** One edit: how to take it back, and each tile and place as it left them. */
interface Step {
  inverse: TileChange[];
  result: EditedTile[];
  places: { inverse: PlaceChange; result?: Place }[];
}

/** Called once the earlier edits are in the room. */
type Plan = () => Edit | Promise<Edit>;

/** The socket's copy of an edit normally arrives with the answer to it. */
const echoDeadlineMs = 3000;

/** Sends a builder's edits one at a time, in the order in which they were made, and undoes them. */
export class EditQueue {
  readonly undoable = signal<Step[]>([]);
  readonly #client: Client;
  readonly #notices: Notices;
  #tail = Promise.resolve();

  constructor(client: Client, notices: Notices) {
    this.#client = client;
    this.#notices = notices;
  }

  /** A refusal becomes a notice. */
  edit(plan: Plan): void {
    this.apply(plan).catch((error) => this.#report(error));
  }

  /**
   * Rejects with a refusal. A piece whose place is refused is taken back with it. Whatever else
   * was done before the refusal can be undone.
   */
  apply(plan: Plan): Promise<void> {
    return this.#enqueue(async (room) => {
      const { tiles = [], places = [] } = await plan();
      if (room !== this.#client.room.id) return;
      const inverse = tiles.map(({ at }) => restoring(at, this.#client.room.editAt(at)));
      const step: Step = { inverse, result: await this.#sendTiles(room, tiles), places: [] };
      try {
        for (const change of places) {
          const inverse = { ...change, place: await this.#placeNow(change) };
          step.places.unshift({ inverse, result: await this.#sendPlace(room, change) });
        }
      } catch (refusal) {
        if (step.places.length === 0) await this.#takeBackTiles(room, step);
        throw refusal;
      } finally {
        const isEmpty = step.result.length + step.places.length === 0;
        if (!isEmpty && room === this.#client.room.id) {
          this.undoable.value = [...this.undoable.value, step];
        }
      }
    });
  }

  /** Leaves alone the tiles and places that someone else has changed since. */
  undo(): void {
    this.#enqueue(async (room) => {
      const step = this.undoable.value.at(-1);
      if (!step) return;
      const changedSince = step.result.filter((tile) => !this.#isCurrent(tile));
      const skipped = new Set(changedSince.map(({ at }) => String(at)));
      for (const { inverse, result } of step.places) {
        const now = await this.#placeNow(inverse);
        if (samePlace(now, result)) await this.#sendPlace(room, inverse);
        else if (!samePlace(now, inverse.place)) skipped.add(inverse.id);
      }
      const tiles = step.inverse.filter(({ at }) => !skipped.has(String(at)));
      await this.#sendTiles(room, tiles);
      if (skipped.size > 0) this.#notices.show({ text: words.undoSkipped });
      this.undoable.value = this.undoable.value.filter((other) => other !== step);
    }).catch((error) => this.#report(error));
  }

  /** If that is refused too, the tiles stay in the step, for Undo. */
  async #takeBackTiles(room: string, step: Step): Promise<void> {
    if (!step.result.every((tile) => this.#isCurrent(tile))) return;
    try {
      await this.#sendTiles(room, step.inverse);
      step.result = [];
    } catch {
      // The builder is told of the first refusal.
    }
  }

  #enqueue(work: (room: string) => Promise<void>): Promise<void> {
    const room = this.#client.room.id;
    const done = this.#tail.then(() => (room === this.#client.room.id ? work(room) : undefined));
    this.#tail = done.catch(() => {});
    return done;
  }

  #report(error: PlazaError): void {
    const text = error.code === "bad_message" ? words.editRefused : explainToBuilder(error);
    this.#notices.show({ text });
  }

  async #sendTiles(room: string, changes: TileChange[]): Promise<EditedTile[]> {
    if (changes.length === 0) return [];
    const { tiles } = await callRoom<{ tiles: EditedTile[] }>(
      this.#client,
      room,
      "PATCH",
      "/tiles",
      {
        tiles: changes,
      },
    );
    await this.#echo("tiles", () => tiles.every((tile) => this.#isCurrent(tile)));
    return tiles;
  }

  async #sendPlace(here: string, { id, place, room = here }: PlaceChange) {
    const [method, body] = place ? ["PUT", { ...place, id: undefined }] : ["DELETE"];
    const path = `/places/${id}`;
    const result = await callRoom<Place | undefined>(this.#client, room, method, path, body);
    if (room === here)
      await this.#echo("places", () => samePlace(this.#client.places.get(id), result));
    return result;
  }

  async #placeNow({ id, room }: PlaceChange): Promise<Place | undefined> {
    if (!room) return this.#client.places.get(id);
    return (await placesIn(this.#client, room)).find((place) => place.id === id);
  }

  /** Resolves once the room shows a change, so that the next edit starts from it. */
  #echo(event: "tiles" | "places", isShown: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(deadline);
        stopListening();
        resolve();
      };
      const check = () => isShown() && finish();
      const deadline = setTimeout(finish, echoDeadlineMs);
      const stopListening = this.#client.on(event, check);
      check();
    });
  }

  #isCurrent(tile: EditedTile): boolean {
    return sameEdits(tile, this.#client.room.editAt(tile.at));
  }
}
