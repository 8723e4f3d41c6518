import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { fetchRoomGrid } from "../data/api.ts";
import { farApartTiles, gridFromRuns, LONGEST_SIDE, WALL } from "../data/grid.ts";
import type { Link } from "../data/link.ts";
import { HEURISTIC_COMPARISON } from "../data/methods.ts";
import { PRESETS } from "../data/presets.ts";
import { type Course, type Excerpt, lowestFactorOf, type Scene } from "../data/scene.ts";
import type { Tile } from "../trace.generated.ts";
import { Playback } from "./playback.ts";
import { Tracer } from "./tracer.ts";

const UNDO_DEPTH = 50;

/** The state of the page. Views read its signals and call its methods. */
export class Lab {
  readonly scene = signal<Scene>({
    ...PRESETS.game.make(),
    methods: HEURISTIC_COMPARISON,
    terrain: "cheapest",
  });
  /** The factor that a drag paints; without one, pointers only look, and fingers scroll. */
  readonly paint = signal(matchMedia("(pointer: coarse)").matches ? undefined : WALL);
  readonly brush = signal(1);
  readonly inspected = signal<Tile | undefined>(undefined);

  readonly notice = signal<string | undefined>(undefined);
  readonly history = signal<readonly Scene[]>([]);
  readonly tracer = new Tracer();

  readonly lowestFactor = computed(() => lowestFactorOf(this.scene.value));

  /** Whether the latest trace is that of the scene. */
  readonly fresh = computed(() => this.tracer.traced.value?.scene === this.scene.value);
  /** The latest trace, as long as it fits the panels: it stays in view while an edit is traced. */
  readonly replays = computed(() => {
    const { grid, methods } = this.scene.value;
    const traced = this.tracer.traced.value;
    const fits =
      traced?.scene.methods === methods &&
      traced.scene.grid.width === grid.width &&
      traced.scene.grid.height === grid.height;
    return fits && !this.tracer.error.value ? traced.replays : undefined;
  });
  readonly playback = new Playback(
    computed(() => Math.max(0, ...(this.replays.value ?? []).map((replay) => replay.steps))),
  );
  private playWhenTraced = false;

  /** Begins to trace the scene, and every later one. */
  start(): void {
    this.scene.subscribe((scene) => this.tracer.request(scene));
    effect(() => {
      if (!this.fresh.value || !this.playWhenTraced) return;
      this.playWhenTraced = false;
      untracked(() => this.playback.play());
    });
  }

  /** Marks the scene as one that undo returns to. */
  checkpoint(): void {
    if (this.history.value.at(-1) === this.scene.value) return;
    this.history.value = [...this.history.value, this.scene.value].slice(-UNDO_DEPTH);
  }

  undo(): void {
    const earlier = this.history.value.filter((scene) => scene !== this.scene.value);
    this.show(earlier.pop() ?? this.scene.value);
    this.history.value = earlier;
  }

  /** Shows an edited scene with its searches finished, since their outcome is what changed. */
  show(scene: Scene): void {
    if (scene === this.scene.value) return;
    batch(() => {
      this.playWhenTraced = false;
      this.playback.finish();
      this.scene.value = scene;
    });
  }

  /** Changes part of the scene, and plays the new searches from their beginning. */
  stage(change: Partial<Scene>): void {
    batch(() => {
      this.show({ ...this.scene.value, ...change });
      if (change.grid) this.inspected.value = this.notice.value = undefined;
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      this.playWhenTraced = true;
      this.playback.seek(0);
    });
  }

  change(change: Partial<Scene>): void {
    this.checkpoint();
    this.stage(change);
  }

  open({ scene, interval, step }: Link): void {
    batch(() => {
      this.stage({ excerpt: undefined, ...scene });
      this.playback.interval.value = interval;
      if (step === undefined) return;
      this.playWhenTraced = false;
      this.playback.seek(step);
    });
  }

  /** Loads another map, at a pace that lets a search of it finish in seconds. */
  load(course: Course): void {
    const tiles = course.grid.factors.length;
    this.playback.interval.value = tiles > 20_000 ? 0.977 : tiles > 1000 ? 3.906 : 15.625;
    this.change({ excerpt: undefined, ...course });
  }

  async loadRoom(id: string): Promise<void> {
    try {
      const room = await fetchRoomGrid(id);
      const margin = (side: number) => Math.max(0, Math.floor((side - LONGEST_SIDE) / 2));
      this.loadExcerpt({ room, corner: [margin(room.width), margin(room.height)] });
    } catch (error) {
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
