import type { Client, Player, Role, Status, Tile } from "@plaza/sdk";
import { signal } from "@preact/signals";
import { ChatLog } from "./chat_log.ts";
import { downloadMap, downloadRooms, type RoomListing } from "./download.ts";
import { Place } from "./place.ts";

const mapRetryMs = 3000;

/** What a joined client knows, as signals that the page can follow. */
export class Session {
  readonly client: Client;
  readonly log: ChatLog;
  readonly status = signal<Status>("online");
  readonly roomId = signal("");
  readonly roomName = signal("");
  readonly role = signal<Role>("visitor");
  /** Their names and looks are current; their walks are not. */
  readonly people = signal<Player[]>([]);
  readonly blocked = signal<readonly number[]>([]);
  readonly directory = signal<RoomListing[]>([]);
  /** Nothing while the map of a new room is on its way. */
  readonly place = signal<Place | undefined>(undefined);
  readonly mapFailed = signal(false);
  #downloads = 0;

  constructor(client: Client) {
    this.client = client;
    this.log = new ChatLog(client);
    client.on("status", (status) => {
      this.status.value = status;
    });
    client.on("welcome", () => this.#arrive());
    for (const type of ["enter", "leave", "changed", "blocks"] as const) {
      client.on(type, () => this.#countPeople());
    }
    this.#arrive();
  }

  get me(): Player | undefined {
    return this.client.room.players.get(this.client.you);
  }

  /** With edits; 0 for a tile that is blocked or off the map. */
  factorAt(tile: Tile): number {
    return this.client.room.editAt(tile)?.factor ?? this.place.peek()?.terrain.factor(...tile) ?? 0;
  }

  nameOfRoom(id: string): string {
    return this.directory.value.find((room) => room.id === id)?.name ?? id;
  }

  async refreshDirectory(): Promise<void> {
    try {
      this.directory.value = await downloadRooms();
    } catch {
      // The last list will do until the server is back.
    }
  }

  #arrive(): void {
    const { id, name } = this.client.room;
    if (id !== this.roomId.value) this.place.value = undefined;
    this.roomId.value = id;
    this.roomName.value = name;
    this.#countPeople();
    void this.#loadPlace(++this.#downloads);
    void this.refreshDirectory();
  }

  #countPeople(): void {
    this.people.value = [...this.client.room.players.values()];
    this.blocked.value = this.client.room.blocked;
    this.role.value = this.client.role;
  }

  async #loadPlace(download: number): Promise<void> {
    const isWanted = () => download === this.#downloads && this.client.status !== "closed";
    const { id, revision } = this.client.room;
    if (!isWanted() || this.place.value?.revision === revision) return;
    const files = await downloadMap(id, this.client.resume).catch(() => undefined);
    if (!isWanted()) return;
    this.mapFailed.value = !files;
    if (files) this.place.value = new Place(id, revision, files);
    else setTimeout(() => this.#loadPlace(download), mapRetryMs);
  }
}
