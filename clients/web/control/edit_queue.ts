import type { Client, EditedTile, PlazaError } from "@plaza/sdk";
import { signal } from "@preact/signals";
import { download, roomUrl } from "../data/download.ts";
import { restoring, sameEdits, type TileChange } from "../data/edits.ts";
import type { Notices } from "../data/notices.ts";
import { explain, words } from "../data/words.ts";

/** One click or stroke: how to take it back, and each tile as it left it. */
interface Step {
  inverse: TileChange[];
  result: EditedTile[];
}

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

  /** `changesNow` is called once the earlier edits are in the room. */
  edit(changesNow: () => TileChange[]): void {
    this.#enqueue(async (room) => {
      const changes = changesNow();
      if (changes.length === 0) return;
      const inverse = changes.map(({ at }) => restoring(at, this.#client.room.editAt(at)));
      const result = await this.#send(room, changes);
      if (room !== this.#client.room.id) return;
      this.undoable.value = [...this.undoable.value, { inverse, result }];
    });
  }

  /** Leaves alone the tiles that someone else has changed since. */
  undo(): void {
    this.#enqueue(async (room) => {
      const step = this.undoable.value.at(-1);
      if (!step) return;
      const changedSince = step.result.filter((tile) => !this.#isCurrent(tile));
      const skipped = new Set(changedSince.map(({ at }) => String(at)));
      const changes = step.inverse.filter(({ at }) => !skipped.has(String(at)));
      if (changes.length > 0) await this.#send(room, changes);
      if (skipped.size > 0) this.#notices.show({ text: words.undoSkipped });
      this.undoable.value = this.undoable.value.filter((other) => other !== step);
    });
  }

  #enqueue(work: (room: string) => Promise<void>): void {
    const room = this.#client.room.id;
    this.#tail = this.#tail
      .then(() => (room === this.#client.room.id ? work(room) : undefined))
      .catch((error: PlazaError) => {
        this.#notices.show({
          text: error.code === "bad_message" ? words.editRefused : explain(error),
        });
      });
  }

  async #send(room: string, tiles: TileChange[]): Promise<EditedTile[]> {
    const request = { method: "PATCH", bearer: this.#client.resume, json: { tiles } };
    const response = await download(`${roomUrl(room)}/tiles`, request);
    const answer: { tiles: EditedTile[] } = await response.json();
    await this.#echoOf(answer.tiles);
    return answer.tiles;
  }

  /** Resolves once the room shows these tiles, so that the next edit starts from them. */
  #echoOf(tiles: EditedTile[]): Promise<void> {
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(deadline);
        stopListening();
        resolve();
      };
      const check = () => tiles.every((tile) => this.#isCurrent(tile)) && finish();
      const deadline = setTimeout(finish, echoDeadlineMs);
      const stopListening = this.#client.on("tiles", check);
      check();
    });
  }

  #isCurrent(tile: EditedTile): boolean {
    return sameEdits(tile, this.#client.room.editAt(tile.at));
  }
}
