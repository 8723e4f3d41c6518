import { computed } from "@preact/signals";
import { fetchRoomGrid, fetchTrace } from "../data/api.ts";
import { farApartTiles, gridFromRuns, LONGEST_SIDE } from "../data/grid.ts";
import { type Link, readLink, writeLink } from "../data/link.ts";
import { HEURISTIC_COMPARISON } from "../data/methods.ts";
import { PRESETS } from "../data/presets.ts";
import { Replay } from "../data/replay.ts";
import { type Course, type Excerpt, lowestFactorOf, type Scene } from "../data/scene.ts";
import type { Tile } from "../trace.generated.ts";
import { Bench } from "./bench.ts";
import { Playback } from "./playback.ts";

/** The state of the page that compares searches. Its trace has a replay for each method. */
export class Lab extends Bench<Scene, readonly Replay[]> {
  readonly lowestFactor = computed(() => lowestFactorOf(this.scene.value));

  /** The latest trace, as long as it fits the panels: it stays in view while an edit is traced. */
  readonly replays = computed(() => {
    const { grid, methods } = this.scene.value;
    const traced = this.tracer.traced.value;
    const fits =
      traced?.scene.methods === methods &&
      traced.scene.grid.width === grid.width &&
      traced.scene.grid.height === grid.height;
    return fits && !this.tracer.error.value ? traced.trace : undefined;
  });
  readonly playback = new Playback(
    computed(() => Math.max(0, ...(this.replays.value ?? []).map((replay) => replay.steps))),
  );

  constructor() {
    const scene: Scene = {
      ...PRESETS.game.make(),
      methods: HEURISTIC_COMPARISON,
      terrain: "cheapest",
    };
    super(scene, { read: readLink, write: writeLink });
  }

  async traceOf(scene: Scene): Promise<readonly Replay[]> {
    const { runs } = await fetchTrace(scene);
    return runs.map((run) => new Replay(run, scene.grid));
  }

  get ends(): Tile[] {
    return [this.scene.value.from, this.scene.value.to];
  }

  /** Shows the searches finished, since their outcome is what an edit changes. */
  protected rest(): void {
    this.playback.finish();
  }

  override open(link: Link): void {
    super.open({ ...link, scene: { excerpt: undefined, ...link.scene } });
  }

  /** Loads another map, at a pace that lets a search of it finish in seconds. */
  load(course: Course): void {
    const tiles = course.grid.factors.length;
    this.playback.interval.value = tiles > 20_000 ? 0.977 : tiles > 1000 ? 3.906 : 15.625;
    this.change({ excerpt: undefined, ...course });
  }

  /** A map that is chosen meanwhile wins, however late this one comes. */
  async loadRoom(id: string): Promise<void> {
    const request = fetchRoomGrid(id);
    this.loading.value = request;
    try {
      const room = await request;
      if (this.loading.value !== request) return;
      const margin = (side: number) => Math.max(0, Math.floor((side - LONGEST_SIDE) / 2));
      this.loadExcerpt({ room, corner: [margin(room.width), margin(room.height)] });
    } catch (error) {
      if (this.loading.value !== request) return;
      this.loading.value = undefined;
      this.notice.value = `The room "${id}" can't be loaded. ${(error as Error).message}`;
    }
  }

  loadExcerpt(excerpt: Excerpt): void {
    const { room, corner } = excerpt;
    const grid = gridFromRuns(room, corner);
    const [from, to] = farApartTiles(grid);
    const whole = Math.max(room.width, room.height) <= LONGEST_SIDE;
    this.load({ grid, from, to, excerpt: whole ? undefined : excerpt });
  }
}
