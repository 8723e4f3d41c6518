import { arrivalOf, follow, type PlayerId, type PlazaError, type Tile } from "@plaza/sdk";
import { signal } from "@preact/signals";
import type { Contact } from "../data/chat_log.ts";
import { nextTileOf } from "../data/motion.ts";
import type { Notices } from "../data/notices.ts";
import { explain } from "../data/words.ts";
import type { World } from "../view/world/room_view.ts";

/** With a key held, the goal stays this far ahead, so that the walk never runs out. */
const lookAheadSeconds = 0.7;

/** Turns clicks, keys and "follow" into walks. */
export class Walking {
  readonly following = signal<Contact | undefined>(undefined);
  readonly hasWalked = signal(false);
  readonly #world: World;
  readonly #notices: Notices;
  #endFollowing?: () => void;

  constructor(world: World, notices: Notices) {
    this.#world = world;
    this.#notices = notices;
  }

  /** A blocked tile is walked up to. One that can't be reached moves no one. */
  goTo(tile: Tile): void {
    const { session, highlights } = this.#world;
    const { client } = session;
    const click = { tile, time: client.now(), refused: false };
    highlights.click.value = click;
    this.#beginWalk();
    client.move(tile, { nearest: session.factorAt(tile) === 0 }).catch((error: PlazaError) => {
      if (error.code === "superseded") return;
      if (highlights.click.value === click) {
        highlights.click.value = { tile, time: client.now(), refused: true };
      }
      this.#report(error);
    });
  }

  approach(player: PlayerId): void {
    this.#beginWalk();
    this.#world.session.client.approach(player).catch((error) => this.#report(error));
  }

  /** Someone who is beside us already is only looked at, so that we stay in our seat. */
  approachUnlessBeside(player: PlayerId): void {
    const { client, me } = this.#world.session;
    const [x = 0, y = 0] = me?.walk.path.at(-1) ?? [];
    const [otherX = 0, otherY = 0] = client.room.players.get(player)?.walk.path.at(-1) ?? [];
    if (Math.max(Math.abs(x - otherX), Math.abs(y - otherY)) > 1) this.approach(player);
  }

  follow(player: Contact): void {
    this.#beginWalk();
    this.#world.camera.mode.value = "following";
    this.following.value = player;
    this.#endFollowing = follow(this.#world.session.client, player.id, () => {
      this.following.value = undefined;
    });
  }

  stopFollowing(): void {
    this.#endFollowing?.();
    this.#endFollowing = undefined;
  }

  /** One step on the grid, or a few if the key is `held`. Against a wall it slides along. */
  step([dx, dy]: Tile, held: boolean): void {
    const { client, me, roomMap } = this.#world.session;
    if (!me) return;
    const from = nextTileOf(me.walk, client.now());
    // A new walk would cancel the passage, or arrive in the next room with this room's tile.
    if (roomMap.value?.isDoor(from) && (held || client.now() < arrivalOf(me.walk))) return;
    const steps = held ? Math.ceil(client.room.speed * lookAheadSeconds) : 1;
    const ways: Tile[] = [
      [dx, dy],
      [dx, 0],
      [0, dy],
    ];
    const goal = ways.map((way) => this.#endOfRun(from, way, steps)).find(Boolean);
    if (!goal) return;
    this.#beginWalk();
    this.#world.camera.mode.value = "following";
    // A refused step isn't worth a notice: the next key tries again.
    client.move(goal).catch(() => {});
  }

  halt(): void {
    this.#world.session.client.stop().catch(() => {});
  }

  /** How far a straight run gets. A door ends it, since only a walk that ends there goes through. */
  #endOfRun([x, y]: Tile, [dx, dy]: Tile, steps: number): Tile | undefined {
    const { session } = this.#world;
    let end: Tile | undefined;
    for (let i = 0; i < steps && (dx || dy); i++, x += dx, y += dy) {
      const next: Tile = [x + dx, y + dy];
      const needed: Tile[] = [next, [x + dx, y], [x, y + dy]];
      if (needed.slice(0, dx && dy ? 3 : 1).some((tile) => session.factorAt(tile) === 0)) break;
      end = next;
      if (session.roomMap.value?.isDoor(next)) break;
    }
    return end;
  }

  #beginWalk(): void {
    const { mode } = this.#world.camera;
    this.stopFollowing();
    this.hasWalked.value = true;
    if (mode.value === "free") mode.value = "waiting";
  }

  #report(error: PlazaError): void {
    if (error.code !== "superseded") this.#notices.show({ text: explain(error) });
  }
}
