import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { type Grid, painted, sameTile, WALL } from "../data/grid.ts";
import type { Link } from "../data/link.ts";
import type { Tile } from "../trace.generated.ts";
import type { Playback } from "./playback.ts";
import { Tracer } from "./tracer.ts";

const UNDO_DEPTH = 50;

interface LinkFormat<Scene> {
  read(fragment: string): Link<Scene>;
  write(link: Link<Scene>): string;
}

/**
 * A scene to edit, the server's trace of it, and its playback: what the lab's pages have in common.
 * Views read its signals and call its methods.
 */
export abstract class Bench<
  Scene extends { readonly grid: Grid } = { readonly grid: Grid },
  Trace = unknown,
> {
  readonly scene: Signal<Scene>;
  /** The factor that a drag paints; without one, pointers only look, and fingers scroll. */
  readonly paint = signal(matchMedia("(pointer: coarse)").matches ? undefined : WALL);
  readonly brush = signal(1);
  readonly inspected = signal<Tile | undefined>(undefined);

  readonly notice = signal<string | undefined>(undefined);
  readonly history = signal<readonly Scene[]>([]);
  readonly tracer: Tracer<Scene, Trace>;
  /** Whether the latest trace is that of the scene. */
  readonly fresh = computed(() => this.tracer.traced.value?.scene === this.scene.value);
  /** The request for the map that was chosen last, until it is answered. */
  readonly loading = signal<Promise<unknown> | undefined>(undefined);
  abstract readonly playback: Playback;
  private playWhenTraced = false;

  constructor(
    scene: Scene,

    readonly links: LinkFormat<Scene>,
  ) {
    this.scene = signal(scene);
    this.tracer = new Tracer(this);
  }

  /** Asks the server. */
  abstract traceOf(scene: Scene): Promise<Trace>;

  /** The scene's starts and goals. */
  abstract get ends(): Tile[];

  /** Pauses at the moment that best shows what an edit did. */
  protected abstract rest(): void;

  /** Gives those tiles that factor. Starts and goals are never walled in. */
  draw(tiles: readonly Tile[], factor: number): void {
    const { ends } = this;
    const scene = this.scene.value;
    const allowed = tiles.filter(
      (tile) => factor !== WALL || !ends.some((end) => sameTile(end, tile)),
    );
    const grid = painted(scene.grid, allowed, factor);
    if (grid !== scene.grid) this.show({ ...scene, grid });
  }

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

  /** Shows an edited scene, at rest. */
  show(scene: Scene): void {
    if (scene === this.scene.value) return;
    batch(() => {
      this.playWhenTraced = false;
      this.rest();
      this.scene.value = scene;
    });
  }

  /** Changes part of the scene, and plays it from its beginning. */
  stage(change: Partial<Scene>): void {
    batch(() => {
      this.show({ ...this.scene.value, ...change });
      if (change.grid) this.inspected.value = this.notice.value = this.loading.value = undefined;
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      this.playWhenTraced = true;
      this.playback.seek(0);
    });
  }

  change(change: Partial<Scene>): void {
    this.checkpoint();
    this.stage(change);
  }

  open({ scene, interval, step }: Link<Scene>): void {
    batch(() => {
      this.stage(scene);
      this.playback.interval.value = interval;
      if (step === undefined) return;
      this.playWhenTraced = false;
      this.playback.seek(step);
    });
  }
}
