import { Client, type PlazaError, type SanctionEvent } from "@plaza/sdk";
import { batch, signal } from "@preact/signals";
import { type Destination, readAddress } from "../data/address.ts";
import { download, downloadRooms, type RoomListing } from "../data/download.ts";
import { randomLook } from "../data/looks.ts";
import { memory } from "../data/memory.ts";
import { nextTileOf } from "../data/motion.ts";
import { explain, explainSanction, words } from "../data/words.ts";
import type { Stage } from "../view/stage.ts";
import { Game } from "./game.ts";

/** What stands between a visitor and the game. */
export type Gate =
  | { kind: "form"; problem?: string }
  | { kind: "joining" }
  | { kind: "password"; room?: string; wrong: boolean }
  | { kind: "refusal"; code: string; title: string; text: string };

/** Gets a visitor in, as a guest or with a token, and takes over again when a stay ends. */
export class Entrance {
  readonly gate = signal<Gate>({ kind: "form" });
  /** While there is one, the gate isn't shown. */
  readonly game = signal<Game | undefined>(undefined);
  readonly #stage: () => Promise<Stage>;
  #destination: Destination;

  constructor(stage: () => Promise<Stage>) {
    const { destination, token } = readAddress(location.href);
    this.#stage = stage;
    this.#destination = destination;
    if (token) {
      memory.signInToken.value = token;
      history.replaceState(null, "", location.pathname + location.search);
    }
    if (memory.signInToken.value || (memory.guestToken.value && memory.name.value)) {
      void this.enter();
    }
  }

  introduce(name: string, look: string): void {
    memory.name.value = name;
    memory.look.value = look;
    void this.enter();
  }

  async enter(password?: string): Promise<void> {
    this.game.value?.end();
    this.#show({ kind: "joining" });
    memory.look.value ??= randomLook();
    try {
      const stage = await this.#stage();
      const client = await Client.join(".", {
        ...this.#destination,
        name: memory.name.value,
        look: memory.look.value,
        token: memory.signInToken.value ?? memory.guestToken.value,
        password,
      });
      this.#admit(client, stage);
    } catch (error) {
      this.#refused(error as PlazaError, password !== undefined);
    }
  }

  /** Enters the first room that is open to anyone and has space. */
  async enterElsewhere(): Promise<void> {
    // At once, or a second click would bring in a twin.
    this.#show({ kind: "joining" });
    const rooms = await downloadRooms().catch(() => []);
    const isOpen = ({ access, players, capacity }: RoomListing) =>
      access === "open" && players < capacity;
    this.#destination = { room: rooms.find(isOpen)?.id };
    await this.enter();
  }

  /** Rejects if the server doesn't know the token. Otherwise comes back with it, on the same tile. */
  async signIn(token: string): Promise<void> {
    await download("api/me", { bearer: token });
    memory.signInToken.value = token;
    const game = this.game.value;
    const walk = game?.session.me?.walk;
    if (game && walk) {
      this.#destination = { room: game.client.room.id, at: nextTileOf(walk, game.client.now()) };
    }
    await this.enter();
  }

  signOut(): void {
    memory.signInToken.value = undefined;
    if (memory.name.value) {
      void this.enter();
    } else {
      this.game.value?.end();
      this.#show({ kind: "form" });
    }
  }

  #admit(client: Client, stage: Stage): void {
    // The invitation is used up: from now on the server knows where this person is.
    this.#destination = {};
    history.replaceState(null, "", location.pathname);
    const rememberGuest = () => {
      if (!memory.signInToken.value) memory.guestToken.value = client.token;
    };
    rememberGuest();
    client.on("welcome", rememberGuest);

    const game = new Game(client, stage);
    let sanction: SanctionEvent | undefined;
    client.on("sanction", (event) => {
      if (event.action === "kick" || event.action === "ban") sanction = event;
    });
    client.on("status", () => {
      const { error } = client;
      if (!error) return;
      game.end();
      if (error.code === "removed" && sanction) {
        const title = words.sanctions[sanction.action];
        this.#show({ kind: "refusal", code: error.code, title, text: explainSanction(sanction) });
      } else {
        this.#refused(error, false);
      }
    });
    this.game.value = game;
  }

  #refused(error: PlazaError, triedPassword: boolean): void {
    const { code } = error;
    if (code === "bad_token" && !memory.signInToken.value && memory.guestToken.value) {
      // The server has forgotten this guest, who can simply be a new one.
      memory.guestToken.value = undefined;
      void this.enter();
    } else if (code === "bad_token") {
      memory.signInToken.value = undefined;
      this.#show({ kind: "form", problem: explain(error) });
    } else if (code === "bad_message") {
      this.#show({ kind: "form", problem: memory.name.value && words.errors.bad_name });
    } else if (code === "password") {
      void this.#askPassword(error.room ?? this.#destination.room, triedPassword);
    } else {
      const title = code === "replaced" ? words.disconnected : words.cannotEnter;
      const text = code === "forbidden" ? words.errors.no_guests : explain(error);
      this.#show({ kind: "refusal", code, title, text });
    }
  }

  async #askPassword(id: string | undefined, wrong: boolean): Promise<void> {
    this.#show({ kind: "joining" });
    const rooms = await downloadRooms().catch(() => []);
    this.#show({ kind: "password", room: rooms.find((room) => room.id === id)?.name ?? id, wrong });
  }

  #show(gate: Gate): void {
    batch(() => {
      this.game.value = undefined;
      this.gate.value = gate;
    });
  }
}
