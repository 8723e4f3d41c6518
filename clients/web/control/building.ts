import type { Tile } from "@plaza/sdk";
import { batch, signal } from "@preact/signals";
import { type Brush, painting, strokeBetween, type TileChange } from "../data/edits.ts";
import { pieceNamed } from "../data/furniture.ts";
import { type Point, pointsBetween } from "../data/geometry.ts";
import type { Highlights } from "../data/highlights.ts";
import type { Notices } from "../data/notices.ts";
import type { Session } from "../data/session.ts";
import { words } from "../data/words.ts";
import { EditQueue } from "./edit_queue.ts";
import type { Stroke } from "./pointer.ts";

export type Tool =
  | { kind: "paint"; brush: Brush }
  | { kind: "place"; slug: string }
  | { kind: "move"; from?: Tile };

const pickSpacingPx = 6;

/** Build mode: each click or stroke is one edit on the server, and one step to undo. */
export class Building {
  /** Nothing outside build mode. */
  readonly tool = signal<Tool | undefined>(undefined);
  readonly edits: EditQueue;
  readonly #session: Session;
  readonly #highlights: Highlights;
  readonly #notices: Notices;

  constructor(session: Session, highlights: Highlights, notices: Notices) {
    this.#session = session;
    this.#highlights = highlights;
    this.#notices = notices;
    this.edits = new EditQueue(session.client, notices);
  }

  /** Whether the tool aims at a piece, by its picture, rather than at the ground. */
  get picksPieces(): boolean {
    const tool = this.tool.value;
    return tool?.kind === "move" ? !tool.from : tool?.kind === "paint" && tool.brush === "erase";
  }

  choose(tool?: Tool): void {
    const from = tool?.kind === "move" ? tool.from : undefined;
    const lifted = from && this.#session.client.room.editAt(from)?.furniture;
    batch(() => {
      this.tool.value = tool;
      this.#highlights.chosen.value = from ? [from] : [];
      this.#highlights.carried.value = tool?.kind === "place" ? tool.slug : lifted;
    });
  }

  /** For a change of room, where the old steps would undo the wrong tiles. */
  reset(): void {
    this.choose(undefined);
    this.edits.undoable.value = [];
  }

  use(at: Tile): void {
    const tool = this.tool.value;
    if (!tool || !this.#isOnMap(at)) return;
    if (tool.kind === "paint") this.#paint(tool.brush, [at]);
    else if (tool.kind === "place") this.#put(tool.slug, at);
    else this.#move(tool.from, at);
  }

  /** A stroke of the brush, if one is chosen. */
  stroke(tileAt: (point: Point) => Tile): Stroke | undefined {
    const tool = this.tool.value;
    if (tool?.kind !== "paint") return undefined;
    const { chosen } = this.#highlights;
    const tiles = new Map<string, Tile>();
    let last: { point: Point; tile: Tile } | undefined;
    const tilesUpTo = (point: Point, tile: Tile) => {
      if (!last) return [tile];
      // The ground between two pieces' tiles may hold things that the pointer never touched.
      if (this.picksPieces) return pointsBetween(last.point, point, pickSpacingPx).map(tileAt);
      return strokeBetween(last.tile, tile);
    };
    const cancel = () => {
      chosen.value = [];
    };
    return {
      cancel,
      extend: (point) => {
        const next = tileAt(point);
        for (const tile of tilesUpTo(point, next)) {
          if (this.#isOnMap(tile)) tiles.set(String(tile), tile);
        }
        last = { point, tile: next };
        chosen.value = [...tiles.values()];
      },
      finish: () => {
        cancel();
        if (tiles.size) this.#paint(tool.brush, [...tiles.values()]);
      },
    };
  }

  #paint(brush: Brush, tiles: Tile[]): void {
    const { room } = this.#session.client;
    if (brush === "erase" && !tiles.some((tile) => room.editAt(tile))) {
      this.#notices.show({ text: words.notBuilt });
    } else {
      this.edits.edit(() =>
        tiles.flatMap((at) => painting(brush, at, this.#session.client.room.editAt(at))),
      );
    }
  }

  #move(from: Tile | undefined, to: Tile): void {
    const { room } = this.#session.client;
    const slug = from && room.editAt(from)?.furniture;
    if (!slug) {
      const movable = room.editAt(to)?.furniture;
      if (!movable) this.#notices.show({ text: words.notBuilt });
      this.choose({ kind: "move", from: movable ? to : undefined });
    } else if (String(from) === String(to) || this.#put(slug, to, from)) {
      this.choose({ kind: "move" });
    }
  }

  #put(slug: string, at: Tile, from?: Tile): boolean {
    // A tile holds one piece, so a second would delete a rug.
    if (this.#session.factorAt(at) === 0 || this.#session.client.room.editAt(at)?.furniture) {
      this.#highlights.click.value = { tile: at, time: this.#session.client.now(), refused: true };
      this.#notices.show({ text: words.tileTaken });
      return false;
    }
    const changes: TileChange[] = [{ at, furniture: slug }];
    if (pieceNamed(slug)?.blocks ?? true) changes[0] = { at, furniture: slug, blocked: true };
    if (from) {
      // It may have stood on a floor that was laid over one of the map's own walls.
      const opened = this.#session.roomMap.value?.terrain.factor(...from) === 0;
      changes.push({ at: from, furniture: null, blocked: opened ? false : null });
    }
    this.edits.edit(() => changes);
    return true;
  }

  #isOnMap(tile: Tile): boolean {
    return this.#session.roomMap.value?.terrain.has(...tile) ?? false;
  }
}
