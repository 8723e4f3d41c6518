import {
  arrivalOf,
  type Client,
  type Place,
  type Player,
  type PlayerId,
  PlazaError,
  type Role,
  type Status,
  type Tile,
} from "@plaza/sdk";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { ChatLog, type Conversation } from "./chat_log.ts";
import {
  type Bookmark,
  type Directory,
  directoryFor,
  type RoomMarks,
  type RoomPage,
} from "./directory.ts";
import { download, downloadMap, isCurrent, type MapFiles, roomUrl } from "./download.ts";
import { type Footing, trackFooting } from "./footing.ts";
import type { ListedRoom, NewRoom, Route, Sighting, Template } from "./http.generated.ts";
import type { MapPreload } from "./map_preload.ts";
import { hasRules, isArea, middleTileOf, PlaceIndex } from "./places.ts";
import { RoomMap } from "./room_map.ts";
import { RoomNames } from "./room_names.ts";

const mapRetryMs = 3000;

/** What a joined client knows, as signals that the page can follow. */
export class Session {
  readonly client: Client;
  readonly log: ChatLog;
  readonly status = signal<Status>("online");
  readonly roomId = signal("");
  readonly roomName = signal("");
  readonly role = signal<Role>("visitor");
  readonly ownsRoom = signal(false);
  /** Whether there was a template for us to copy, when we last looked. */
  readonly hasTemplates = signal(false);
  /** In a group, the room that it was split from. */
  readonly home = signal<string | undefined>(undefined);
  /** Their names and looks are current; their walks are not. */
  readonly people = signal<Player[]>([]);
  /** Without the characters. */
  readonly headcount = computed(() => this.people.value.filter(({ npc }) => !npc).length);
  readonly isFrozen = signal(false);
  /** The server lists only those who are here; this also has any other blocked on this page. */
  readonly blocked = signal<readonly PlayerId[]>([]);
  readonly roomNames = new RoomNames(async (id) => this.#directory().find(id));
  /** Nothing while the map of a new room is on its way. */
  readonly roomMap = signal<RoomMap | undefined>(undefined);
  readonly mapFailed = signal(false);
  readonly places = signal(new PlaceIndex());
  /** Those that are outlined. A map's walls often have names too, but nobody can be in them. */
  readonly areas = computed(() => {
    const terrain = this.roomMap.value?.terrain;
    const isOnFloor = (place: Place) => terrain?.factor(...middleTileOf(place));
    return this.places.value.all.filter(
      (place) => isArea(place) && (hasRules(place) || isOnFloor(place)),
    );
  });
  readonly footing: ReadonlySignal<Footing>;
  /** Those that our player is in, the smallest first. */
  readonly placesHere = computed(() => this.places.value.at(this.footing.value.tile));
  #downloads = 0;
  /** The revision that `roomMap` is known to be of. */
  #revision?: string;
  #preload?: MapPreload;

  constructor(client: Client, earlier?: Conversation, preload?: MapPreload) {
    this.client = client;
    this.#preload = preload;
    this.log = new ChatLog(client, earlier?.whispers);
    client.on("status", (status) => {
      this.status.value = status;
    });
    client.on("welcome", () => this.#arrive());
    // After that, so that a tile of a new room is never taken for one of the old room's places.
    this.footing = trackFooting(client);
    client.on("places", () => this.#refreshPlaces());
    client.on("updated", () => this.#refreshFrozen());
    client.on("renamed", () => this.#refreshName());
    for (const type of ["enter", "leave", "changed", "blocks"] as const) {
      client.on(type, () => this.#refreshPeople());
    }
    this.#arrive();
  }

  get me(): Player | undefined {
    return this.client.room.players.get(this.client.you);
  }

  /** With edits; 0 for a tile that is blocked or off the map. */
  factorAt(tile: Tile): number {
    return (
      this.client.room.editAt(tile)?.factor ?? this.roomMap.peek()?.terrain.factor(...tile) ?? 0
    );
  }

  /** Whether we may step there: a closed place is a wall. */
  isOpen(tile: Tile): boolean {
    return this.factorAt(tile) > 0 && !this.places.peek().lockAt(tile);
  }

  /** Who sits on this seat, unless it is free or ours. */
  otherSitterOn(seat: Tile): PlayerId | undefined {
    if (!this.places.peek().isSeat(seat)) return undefined;
    const { room, you } = this.client;
    const sitsThere = ({ id, walk }: Player) =>
      id !== you &&
      walk.sits &&
      String(walk.path.at(-1)?.slice(0, 2)) === String(seat) &&
      arrivalOf(walk) <= this.client.now();
    return [...room.players.values()].find(sitsThere)?.id;
  }

  async block(player: PlayerId, blocked: boolean): Promise<void> {
    await this.client.block(player, blocked);
    const others = this.blocked.value.filter((id) => id !== player);
    this.blocked.value = blocked ? [...others, player] : others;
    if (blocked) this.log.dropLinesOf([player]);
  }

  async roomPage(bookmark: Bookmark, size: number): Promise<RoomPage> {
    const page = await this.#directory().page(bookmark, size);
    this.roomNames.learn(page.rooms);
    return page;
  }

  async roomsWith(marks: RoomMarks): Promise<ListedRoom[]> {
    return this.#directory().having(marks);
  }

  /** Those that we may copy. */
  async templates(): Promise<Template[]> {
    return (await this.#call("api/templates")).json();
  }

  async lookForTemplates(): Promise<void> {
    const found = await this.templates().catch(() => undefined);
    if (found) this.hasTemplates.value = found.length > 0;
  }

  /** Resolves to the new room's id. */
  async makeRoom(wish: NewRoom): Promise<string> {
    return (await (await this.#call("api/rooms", "POST", wish)).json()).id;
  }

  /** Those of that name who are here now, in any room that we may enter. */
  async findPeople(name: string): Promise<Sighting[]> {
    return (await this.#call(`api/players?q=${encodeURIComponent(name)}`)).json();
  }

  async placesOf(room: string): Promise<Place[]> {
    return (await this.#call(`${roomUrl(room)}/places`)).json();
  }

  /** From where we are, through doors. */
  async routeTo(room: string, to: Tile): Promise<Route> {
    const query = `from=${this.footing.peek().tile}&to=${to}&room=${encodeURIComponent(room)}`;
    return (await this.#call(`${roomUrl(this.client.room.id)}/path?${query}`)).json();
  }

  /** One that a place of this room names, as `files/…`. */
  async file(address: string, signal: AbortSignal): Promise<Blob> {
    const url = `${roomUrl(this.client.room.id)}/${address}`;
    return (await download(url, { bearer: this.#bearer(), signal })).blob();
  }

  async isFindable(): Promise<boolean> {
    return (await (await this.#call("api/me")).json()).findable;
  }

  async setFindable(findable: boolean): Promise<void> {
    await this.#call("api/me", "PATCH", { findable });
  }

  /** For moderators. Without a room, it goes to all. */
  async announce(text: string, room?: string): Promise<void> {
    await this.#call("api/announcements", "POST", { text, room });
  }

  #call(url: string, method?: string, json?: unknown): Promise<Response> {
    return download(url, { bearer: this.#bearer(), method, json });
  }

  #directory(): Directory<ListedRoom> {
    return directoryFor(this.#bearer());
  }

  #bearer(): string {
    // The secret may have ended with the connection, and wrong tokens are counted against us.
    if (this.client.status !== "online") throw new PlazaError("disconnected", "Not connected.");
    return this.client.resume;
  }

  #arrive(): void {
    const { id } = this.client.room;
    if (id !== this.roomId.value) this.roomMap.value = this.#revision = undefined;
    this.#refreshPlaces();
    this.roomId.value = id;
    this.ownsRoom.value = this.client.room.yours;
    this.home.value = this.client.room.home;
    this.roomNames.expire();
    this.#refreshName();
    this.#refreshPeople();
    this.#refreshFrozen();
    void this.#loadMap(++this.#downloads);
  }

  #refreshPlaces(): void {
    this.places.value = new PlaceIndex(this.client.places.values());
  }

  #refreshName(): void {
    this.roomName.value = this.client.room.name;
    this.roomNames.learn([this.client.room]);
  }

  #refreshFrozen(): void {
    this.isFrozen.value = this.me?.frozen ?? false;
  }

  #refreshPeople(): void {
    const { players, blocked } = this.client.room;
    const absent = this.blocked.value.filter((id) => !players.has(id));
    this.people.value = [...players.values()];
    this.blocked.value = [...new Set([...blocked, ...absent])];
    this.role.value = this.client.role;
  }

  async #loadMap(attempt: number): Promise<void> {
    const isWanted = () => attempt === this.#downloads && this.client.status !== "closed";
    const { id, revision } = this.client.room;
    // The next welcome starts another download.
    if (this.client.status !== "online") return;
    if (!isWanted() || this.#revision === revision) return;

    const preload = this.#preload;
    this.#preload = undefined;
    const preloaded = await preload?.filesOf(id);
    if (!isWanted()) return;
    // A map doesn't tell its revision. This one is nearly always current, so it shows while we ask.
    if (preloaded) this.#show(id, preloaded);

    const files = await this.#currentFiles(id, preloaded).catch(() => undefined);
    if (!isWanted()) return;
    this.mapFailed.value = !files;
    if (files) {
      this.#revision = revision;
      if (files !== preloaded) this.#show(id, files);
    } else {
      setTimeout(() => this.#loadMap(attempt), mapRetryMs);
    }
  }

  async #currentFiles(room: string, known?: MapFiles): Promise<MapFiles> {
    const bearer = this.client.resume;
    return known && (await isCurrent(known, bearer)) ? known : downloadMap(room, { bearer });
  }

  #show(room: string, files: MapFiles): void {
    this.roomMap.value = new RoomMap(room, files);
  }
}
