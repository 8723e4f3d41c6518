import {
  backoffMs,
  type Client,
  type ErrorEvent,
  type Place,
  type PlayerId,
  type PlazaError,
  type Role,
  type Tile,
} from "@plaza/sdk";
import { effect, signal, untracked } from "@preact/signals";
import type { Destination } from "../data/address.ts";
import { Camera } from "../data/camera.ts";
import type { Contact } from "../data/chat_log.ts";
import { Crowd } from "../data/crowd.ts";
import type { Point } from "../data/geometry.ts";
import { Highlights } from "../data/highlights.ts";
import type { MapPreload } from "../data/map_preload.ts";
import { nextTileOf } from "../data/motion.ts";
import { type Notice, Notices } from "../data/notices.ts";
import { atLeast } from "../data/roles.ts";
import { Session } from "../data/session.ts";
import { loadSite, site } from "../data/site.ts";
import { storage } from "../data/storage.ts";
import { explain, explainSanction, words } from "../data/words.ts";
import type { Stage } from "../view/stage.ts";
import type { World } from "../view/world/room_view.ts";
import { Building } from "./building.ts";
import { connectInput } from "./input.ts";
import { Journeys } from "./journeys.ts";
import { trackRoomHistory } from "./room_history.ts";
import { Steering } from "./steering.ts";
import { Talking } from "./talking.ts";
import { Using } from "./using.ts";
import { VoiceSwitch } from "./voice_switch.ts";
import { Walking } from "./walking.ts";

/** Their forms are downloaded when one is first opened. */
export type HostPanel =
  | { kind: "newRoom" | "ownRoom" | "groups" }
  | { kind: "placeForm"; place: Place };

export type Panel =
  | HostPanel
  | { kind: "people" | "rooms" | "invite" | "menu" | "profile" | "signIn" | "about" | "announce" }
  | { kind: "person"; player: Contact & { role?: Role } }
  | { kind: "password"; room: string; entry?: string };

/** One stay on the server, from joining until the client closes. It joins the parts together. */
export class Game implements World {
  readonly client: Client;
  readonly stage: Stage;
  readonly session: Session;
  readonly crowd: Crowd;
  readonly camera = new Camera();
  readonly highlights = new Highlights();
  readonly notices = new Notices();
  readonly walking: Walking;
  readonly steering: Steering;
  readonly journeys: Journeys;
  readonly using: Using;
  readonly talking: Talking;
  readonly building: Building;
  readonly voice: VoiceSwitch;
  readonly panel = signal<Panel | undefined>(undefined);
  /** Whoever was clicked last. */
  readonly selected = signal<PlayerId | undefined>(undefined);
  readonly #ended = new AbortController();
  /** Those that have opened a room during this stay, by room. */
  readonly #passwords = new Map<string, string>();

  /** `password` is the one that `client` joined with. */
  constructor(client: Client, stage: Stage, password?: string, preload?: MapPreload) {
    const saved = storage.conversation.value;
    const earlier = saved?.player === client.you ? saved : undefined;
    if (password) this.#passwords.set(client.room.id, password);
    this.client = client;
    this.stage = stage;
    this.session = new Session(client, earlier, preload);
    this.crowd = new Crowd(client, () => stage.invalidate());
    this.walking = new Walking(this, this.notices);
    this.steering = new Steering(this, this.walking);
    this.journeys = new Journeys(this.session, this.walking, (room) => this.visit(room));
    this.using = new Using(this.session, this.walking, this.#ended.signal);
    this.talking = new Talking(this.session, this.notices, earlier?.audience);
    this.building = new Building(this.session, this.highlights, this.notices, (place) =>
      this.open({ kind: "placeForm", place }),
    );
    this.voice = new VoiceSwitch(this, this.#ended.signal);
    connectInput(this, this.#ended.signal);
    const revisit = (room: string) =>
      this.visit(room).catch((error) => this.notices.show({ text: explain(error) }));
    trackRoomHistory(client, revisit, this.#ended.signal);
    this.#watchState();
    this.#handleEvents();
    this.#followPage();
  }

  get mayBuild(): boolean {
    return atLeast(this.session.role.value, "builder") || this.session.ownsRoom.value;
  }

  open(panel?: Panel): void {
    this.panel.value = panel;
    this.highlights.marked.value = panel?.kind === "placeForm" ? panel.place.tiles : undefined;
  }

  /** For whoever has just given this room a password, so that they aren't asked for it. */
  rememberPassword(password: string): void {
    this.#passwords.set(this.client.room.id, password);
    this.#saveTabRoom();
  }

  /** Rejects with the reason. A room that wants a password asks for it instead. */
  async visit(room: string, options: Destination & { password?: string } = {}): Promise<void> {
    this.journeys.forget();
    try {
      const password = options.password ?? this.#passwords.get(room);
      await this.client.visit(room, { ...options, password });
      if (password) this.#passwords.set(room, password);
      this.#saveTabRoom();
      this.open(undefined);
    } catch (error) {
      if ((error as PlazaError).code !== "password" || options.password) throw error;
      this.open({ kind: "password", room, entry: options.entry });
    }
  }

  /** Begins a journey from the open panel, and closes that unless it fails or asks for a password. */
  async setOut(begin: (journeys: Journeys) => Promise<void>): Promise<void> {
    const panel = this.panel.value;
    await begin(this.journeys);
    if (this.panel.value === panel) this.open(undefined);
    this.camera.mode.value = "following";
  }

  /** Where our player is, or is about to be. */
  get place(): Destination {
    const { client, session } = this;
    return { room: client.room.id, at: session.me && nextTileOf(session.me.walk, client.now()) };
  }

  whisperTo(player: Contact): void {
    this.building.choose(undefined);
    this.talking.beginWhisper(player);
  }

  zoomBy(factor: number, pivot?: Point): void {
    this.camera.zoomBy(factor, pivot);
    this.stage.invalidate();
  }

  /** Where the centre of a tile is on the canvas, in CSS pixels. */
  pointOf(tile: Tile): Point | undefined {
    const roomMap = this.session.roomMap.value;
    return roomMap && this.camera.toScreen(roomMap.projection.toPixels(...tile));
  }

  end(): void {
    this.#ended.abort();
    this.client.leave();
    this.stage.onPan = undefined;
    this.stage.present(this, undefined);
  }

  #watchState(): void {
    const { session, highlights, stage, talking } = this;
    const watch = (read: () => unknown, react: () => void) => {
      const stop = effect(() => {
        read();
        untracked(react);
      });
      this.#ended.signal.addEventListener("abort", stop);
    };
    // Ahead of the menu, whose buttons would otherwise move under a finger.
    watch(
      () => session.role.value,
      () => void session.lookForTemplates(),
    );
    const drawn = [...Object.values(highlights), this.camera.mode, session.roomNames.known];
    watch(
      () => drawn.map(({ value }) => value),
      () => stage.invalidate(),
    );
    watch(
      () => session.roomMap.value,
      () => stage.present(this, session.roomMap.value),
    );
    watch(
      () => [session.roomId.value, session.role.value],
      () => {
        this.building.reset();
        if (this.panel.value?.kind === "placeForm") this.open(undefined);
      },
    );
    watch(
      () => session.roomId.value,
      () => {
        storage.lastRoom.value = session.roomId.value;
        this.#saveTabRoom();
        highlights.click.value = undefined;
        highlights.hover.value = undefined;
        highlights.place.value = undefined;
      },
    );
    watch(
      () => site.value,
      () => this.#tellOfAttendance(),
    );
    watch(
      () => [session.log.entries.value, talking.audience.value],
      () => {
        const [whispers, audience] = [session.log.whispers, talking.audience.value];
        storage.conversation.value = { player: this.client.you, whispers, audience };
      },
    );
  }

  #saveTabRoom(): void {
    storage.tabRoom.value = { ...this.place, password: this.#passwords.get(this.client.room.id) };
  }

  /** Nobody is recorded without being told, though they came in past the entrance. */
  #tellOfAttendance(): void {
    const [days, told] = [site.value?.attendance?.keep_days, storage.toldOfAttendance.value];
    if (days === told) return;
    storage.toldOfAttendance.value = days;
    const { title, text } = words.attendance;
    if (told !== undefined) this.notices.withdraw(text(told));
    if (days !== undefined) this.notices.show({ title, text: text(days) });
  }

  #handleEvents(): void {
    const { client, stage, notices } = this;
    for (const type of ["tiles", "places", "welcome"] as const) {
      client.on(type, () => stage.editsChanged());
    }
    client.on("welcome", () => notices.withdraw(words.errors.disconnected));
    client.on("site", () => this.#reloadSite());
    client.on("status", (status) => status === "online" && this.#reloadSite());
    client.on("announcement", ({ text }) => notices.show({ title: words.announcement, text }));
    client.on("closed", () => {
      notices.show({ title: words.roomRemoved, text: words.movedOutOf(client.room.name) });
    });
    client.on("erased", ({ player }) => {
      const panel = this.panel.value;
      if (panel?.kind === "person" && panel.player.id === player) this.open(undefined);
    });
    let latest: Notice | undefined;
    client.on("sanction", (sanction) => {
      // Or a mute would still show beside its end.
      if (latest) notices.dismiss(latest);
      latest = { title: words.sanctions[sanction.action], text: explainSanction(sanction) };
      notices.show(latest);
    });
    client.on("error", (error) => error.re === undefined && this.#doorRefused(error));
  }

  #reloadSite(failures = 0): void {
    if (this.client.status !== "online") return;
    loadSite().catch(() => setTimeout(() => this.#reloadSite(failures + 1), backoffMs(failures)));
  }

  /** Keeps up with a page that is hidden, shown again or closed. */
  #followPage(): void {
    const { client, crowd, stage } = this;
    const options = { signal: this.#ended.signal };
    const onVisibilityChange = () => {
      client.setLooking(!document.hidden);
      if (document.hidden) return;
      client.checkConnection();
      // A hidden page hears of walks late, so its people lag behind.
      crowd.settle();
      stage.invalidate();
    };
    client.setLooking(!document.hidden);
    document.addEventListener("visibilitychange", onVisibilityChange, options);
    addEventListener("online", () => document.hidden || client.checkConnection(), options);
    const onPageHide = ({ persisted }: PageTransitionEvent) => {
      this.#saveTabRoom();
      // Without this, a closed tab's player would stand there until the time to resume ran out.
      if (!persisted) client.leave();
    };
    addEventListener("pagehide", onPageHide, options);
  }

  #doorRefused(error: ErrorEvent): void {
    const { code, room, entry } = error;
    // A pursuer is told once, for as long as they wait.
    if (code === "room_full" && this.walking.isPursuing) return;
    const fullRoom = code === "room_full" && room && this.session.roomNames.of(room);
    if (code === "password" && room) this.open({ kind: "password", room, entry });
    else this.notices.show({ text: fullRoom ? words.isFull(fullRoom) : explain(error) });
  }
}
