import { backoffMs, Client, type PlazaError, type SanctionEvent } from "@plaza/sdk";
import { batch, signal } from "@preact/signals";
import { type Destination, readAddress } from "../data/address.ts";
import { directoryFor } from "../data/directory.ts";
import { download } from "../data/download.ts";
import { randomLook } from "../data/looks.ts";
import { MapPreload } from "../data/map_preload.ts";
import { nextTileOf } from "../data/motion.ts";
import { type OutageCause, whyNoSocket } from "../data/outage.ts";
import { ownToken, storage } from "../data/storage.ts";
import { explain, explainSanction, words } from "../data/words.ts";
import type { Stage } from "../view/stage.ts";
import { Game } from "./game.ts";

/** What stands between a visitor and the game. */
export type EntranceScreen =
  | { kind: "form"; problem?: string }
  | { kind: "joining" }
  | { kind: "outage"; cause: OutageCause }
  | { kind: "password"; room?: string; wrong: boolean }
  | { kind: "refusal"; code: string; title: string; text: string };

/** Refusals that waiting may mend. */
const transientErrors = ["disconnected", "unavailable", "rate_limited"];

const refusalTitles: Record<string, string | undefined> = {
  replaced: words.disconnected,
  room_closed: words.roomRemoved,
};

/** Gets a visitor in, as a guest or with a token, and takes over again when a stay ends. */
export class Entrance {
  readonly screen = signal<EntranceScreen>({ kind: "form" });
  /** While there is one, no entrance screen is shown. */
  readonly game = signal<Game | undefined>(undefined);
  readonly #stage: () => Promise<Stage>;
  /** Where an invitation, or the visitor's own choice, leads. */
  #destination: Destination;
  /** Until the first stay takes it. */
  #preload?: MapPreload;
  #failures = 0;
  #retry?: { timer: ReturnType<typeof setTimeout>; password?: string };

  constructor(stage: () => Promise<Stage>) {
    const { destination, token } = readAddress(location.href);
    this.#stage = stage;
    this.#destination = destination;
    if (token) {
      storage.signInToken.value = token;
      history.replaceState(null, "", location.pathname + location.search);
    }
    void this.#getReady();
    addEventListener("online", () => this.retryNow());
    if (storage.signInToken.value || (storage.guestToken.value && storage.name.value)) {
      void this.enter();
    }
  }

  introduce(name: string, look: string): void {
    storage.name.value = name;
    storage.look.value = look;
    void this.enter();
  }

  async enter(password?: string): Promise<void> {
    this.game.value?.end();
    this.#show({ kind: "joining" });
    await this.#join(password);
  }

  /** Cuts short the wait during an outage. */
  retryNow(): void {
    const retry = this.#retry;
    if (!retry) return;
    clearTimeout(retry.timer);
    this.#retry = undefined;
    void this.#join(retry.password);
  }

  /** Enters a room that is open to anyone and has space. */
  async enterElsewhere(): Promise<void> {
    // At once, or a second click would bring in a twin.
    this.#show({ kind: "joining" });
    const room = await directoryFor(ownToken())
      .findOpenRoom()
      .catch(() => undefined);
    this.#destination = { room: room?.id };
    storage.tabRoom.value = undefined;
    await this.enter();
  }

  /** Rejects if the server doesn't know the token. Otherwise comes back with it, on the same tile. */
  async signIn(token: string): Promise<void> {
    await download("api/me", { bearer: token });
    storage.signInToken.value = token;
    const game = this.game.value;
    const walk = game?.session.me?.walk;
    if (game && walk) {
      this.#destination = { room: game.client.room.id, at: nextTileOf(walk, game.client.now()) };
    }
    await this.enter();
  }

  signOut(): void {
    storage.signInToken.value = undefined;
    this.game.value?.end();
    storage.conversation.value = storage.tabRoom.value = undefined;
    if (storage.name.value) void this.enter();
    else this.#show({ kind: "form" });
  }

  /** The destination if there is one; else the room that this tab was in, if any. */
  #goal(): Destination & { password?: string } {
    const [{ room, entry, at }, earlier] = [this.#destination, storage.tabRoom.value];
    if (!earlier || (room && room !== earlier.room)) return this.#destination;
    return entry || at ? { ...earlier, entry, at } : earlier;
  }

  /** Uses the time in which a name is typed. What fails here is tried again on entering. */
  async #getReady(): Promise<void> {
    this.#preload = new MapPreload(this.#goal().room ?? storage.lastRoom.value);
    const loading = this.#stage().catch(() => undefined);
    const [stage, files] = await Promise.all([loading, this.#preload.files]);
    if (files) stage?.prepare(files);
  }

  async #join(typedPassword?: string): Promise<void> {
    storage.look.value ??= randomLook();
    try {
      const [stage] = await Promise.all([this.#stage(), forgetTabRoomUnlessLocked()]);
      const goal = this.#goal();
      const password = typedPassword ?? goal.password;
      const client = await Client.join(".", {
        ...goal,
        name: storage.name.value,
        look: storage.look.value,
        token: ownToken(),
        password,
      });
      this.#admit(client, stage, password);
    } catch (error) {
      this.#refused(error as PlazaError, typedPassword);
    }
  }

  #admit(client: Client, stage: Stage, password?: string): void {
    // The invitation is used up: from now on the server knows where this person is.
    this.#destination = {};
    this.#failures = 0;
    history.replaceState(null, "", location.pathname);
    const rememberGuest = () => {
      if (!storage.signInToken.value) storage.guestToken.value = client.token;
    };
    rememberGuest();
    client.on("welcome", rememberGuest);

    const game = new Game(client, stage, password, this.#preload);
    this.#preload = undefined;
    let sanction: SanctionEvent | undefined;
    client.on("sanction", (event) => {
      if (event.action === "kick" || event.action === "ban") sanction = event;
    });
    client.on("erased", ({ player }) => {
      if (player !== client.you) return;
      game.end();
      this.#startAfresh(words.erased);
    });
    client.on("status", () => {
      const { error } = client;
      if (!error) return;
      game.end();
      // Another tab may have become a new guest since, whose token mustn't go with this one.
      const isStale = !storage.signInToken.value && client.token !== ownToken() && ownToken();
      if (error.code === "bad_token" && isStale) this.#show({ kind: "form" });
      else if (error.code === "removed") void this.#removed(error, sanction);
      else this.#refused(error);
    });
    this.game.value = game;
  }

  async #removed(error: PlazaError, sanction?: SanctionEvent): Promise<void> {
    storage.tabRoom.value = undefined;
    if (sanction) {
      const title = words.sanctions[sanction.action];
      this.#show({ kind: "refusal", code: error.code, title, text: explainSanction(sanction) });
      return;
    }
    // An erasure may close the socket with no word before it. Then the token is dead.
    this.#show({ kind: "joining" });
    const isErased = await download("api/me", { bearer: ownToken() }).then(
      () => false,
      ({ code }: PlazaError) => code === "bad_token",
    );
    if (isErased) this.#startAfresh(words.erased);
    else this.#refused(error);
  }

  /** Forgets the person whom the server no longer knows. */
  #startAfresh(problem: string): void {
    const { signInToken, guestToken, name, look, conversation, tabRoom, lastRoom } = storage;
    const identity = signInToken.value ? [signInToken] : [guestToken, name, look];
    for (const stored of [...identity, conversation, tabRoom, lastRoom]) stored.value = undefined;
    this.#show({ kind: "form", problem });
  }

  #refused(error: PlazaError, typedPassword?: string): void {
    const { code } = error;
    if (transientErrors.includes(code)) {
      void this.#retryLater(error, typedPassword);
    } else if (code === "bad_token") {
      this.#startAfresh(storage.signInToken.value ? explain(error) : words.forgotten);
    } else if (code === "bad_message") {
      this.#show({ kind: "form", problem: storage.name.value && words.errors.bad_name });
    } else if (code === "password") {
      void this.#askPassword(error.room ?? this.#goal().room, typedPassword !== undefined);
    } else {
      if (code === "no_room" || code === "room_closed") storage.tabRoom.value = undefined;
      const text = code === "forbidden" ? words.errors.no_guests : explain(error);
      this.#show({ kind: "refusal", code, title: refusalTitles[code] ?? words.cannotEnter, text });
    }
  }

  async #retryLater({ code }: PlazaError, password?: string): Promise<void> {
    const cause = code === "disconnected" ? await whyNoSocket(this.#goal().room) : "busy";
    const timer = setTimeout(() => this.retryNow(), backoffMs(this.#failures++));
    this.#retry = { timer, password };
    this.#show({ kind: "outage", cause });
  }

  async #askPassword(id: string | undefined, wrong: boolean): Promise<void> {
    this.#show({ kind: "joining" });
    if (!this.#goal().room) this.#destination = { ...this.#destination, room: id };
    const room = await directoryFor(ownToken())
      .find(id ?? "")
      .catch(() => undefined);
    this.#show({ kind: "password", room: room?.name ?? id, wrong });
  }

  #show(screen: EntranceScreen): void {
    batch(() => {
      this.game.value = undefined;
      this.screen.value = screen;
    });
  }
}

/**
 * The server brings people back by itself, except into a password room. A room can be locked with
 * no word to those inside, so only the directory can tell which kind this tab was in.
 */
async function forgetTabRoomUnlessLocked(): Promise<void> {
  const { room, password } = storage.tabRoom.value ?? {};
  if (!room || password) return;
  try {
    const listing = await directoryFor(ownToken()).find(room);
    if (listing?.access !== "password") storage.tabRoom.value = undefined;
  } catch {
    // The join meets the same trouble, and tells of it.
  }
}
