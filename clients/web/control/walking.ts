import { follow, type Place, type PlayerId, type PlazaError, type Tile } from "@plaza/sdk";
import { signal } from "@preact/signals";
import type { Contact } from "../data/chat_log.ts";
import type { Notices } from "../data/notices.ts";
import { middleTileOf } from "../data/places.ts";
import { storage } from "../data/storage.ts";
import { explain, words } from "../data/words.ts";
import type { World } from "../view/world/room_view.ts";

type Refusal = Pick<PlazaError, "code">;

/** The reasons of `unfollowed` that go by another code among refusals. */
const endings: Record<string, string> = { moved: "superseded", gone: "no_player" };

/** Turns clicks and "follow" into walks. */
export class Walking {
  readonly following = signal<Contact | undefined>(undefined);
  /** The full room that keeps us from the one we pursue. */
  readonly awaitedRoom = signal<string | undefined>(undefined);
  readonly hasWalked = signal(storage.hasWalked.value ?? false);
  /** Counts the times that the visitor has asked to walk, by any means. */
  readonly wishes = signal(0);
  readonly #world: World;
  readonly #notices: Notices;
  #endPursuit?: () => void;

  constructor(world: World, notices: Notices) {
    this.#world = world;
    this.#notices = notices;
  }

  /** A blocked or closed tile is walked up to. One that can't be reached moves no one. */
  goTo(tile: Tile): void {
    const { session } = this.#world;
    const lock = session.places.value.lockAt(tile);
    if (lock) this.#notices.show({ text: words.closedTo(lock.name, lock.requires) });
    this.#click(tile, () => session.client.move(tile, { nearest: !session.isOpen(tile) }));
  }

  use(place: Place): void {
    this.#click(middleTileOf(place), () => this.#world.session.client.use(place.id));
  }

  approach(player: PlayerId): void {
    this.begin();
    this.#world.session.client.approach(player).catch((error) => this.report(error));
  }

  /**
   * A person who is beside us already is only looked at, so that we stay in our seat. A character
   * is approached even so, since that makes it talk.
   */
  approachUnlessBeside(player: PlayerId): void {
    const { client, me } = this.#world.session;
    const [x = 0, y = 0] = me?.walk.path.at(-1) ?? [];
    const other = client.room.players.get(player);
    const [otherX = 0, otherY = 0] = other?.walk.path.at(-1) ?? [];
    if (other?.npc || Math.max(Math.abs(x - otherX), Math.abs(y - otherY)) > 1)
      this.approach(player);
  }

  follow(player: Contact): void {
    this.begin();
    this.pursue(player.id, (why) => {
      this.following.value = undefined;
      this.report(why);
    });
    this.#world.camera.mode.value = "following";
    this.following.value = player;
  }

  /** Keeps after someone through doors, and waits at a full room: for Follow, and for Go to. */
  pursue(player: PlayerId, ended: (why: Refusal) => void, began?: () => void): void {
    this.stopPursuing();
    const onEnd = (reason: string) => {
      this.#endPursuit = undefined;
      ended({ code: endings[reason] ?? reason });
    };
    this.#endPursuit = follow(this.#world.session.client, player, onEnd, {
      began,
      waiting: (room) => {
        this.awaitedRoom.value = room;
      },
    });
  }

  get isPursuing(): boolean {
    return this.#endPursuit !== undefined;
  }

  stopPursuing(): void {
    this.#endPursuit?.();
  }

  /** Comes before every request to walk. */
  begin(): void {
    const { mode } = this.#world.camera;
    this.wishes.value++;
    this.hasWalked.value = storage.hasWalked.value = true;
    if (mode.value === "free") mode.value = "waiting";
  }

  report(error: Refusal): void {
    if (error.code !== "superseded") this.#notices.show({ text: explain(error) });
  }

  /** Marks the tile, and crosses it out if the request is refused. */
  #click(tile: Tile, request: () => Promise<unknown>): void {
    const { session, highlights } = this.#world;
    const click = { tile, time: session.client.now(), refused: false };
    highlights.click.value = click;
    this.begin();
    request().catch((error: PlazaError) => {
      if (error.code !== "superseded" && highlights.click.value === click) {
        highlights.click.value = { tile, time: session.client.now(), refused: true };
      }
      this.report(error);
    });
  }
}
