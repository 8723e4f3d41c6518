import { computed, type ReadonlySignal, signal } from "@preact/signals";

/** Milliseconds a step. 3.906 and 7.813 are 256 and 128 steps a second. */
export const INTERVALS = [0.061, 0.244, 0.977, 3.906, 7.813, 15.625, 62.5, 250, 1000];

/** The step that all panels show, moved by the clock or by hand. */
export class Playback {
  readonly interval = signal(15.625);
  readonly playing = signal(false);
  /** Infinite at the end, so that a finished search stays finished when an edit lengthens it. */
  readonly position = signal(Number.POSITIVE_INFINITY);
  readonly step = computed(() => Math.min(Math.floor(this.position.value), this.steps.value));
  private frame = 0;

  constructor(readonly steps: ReadonlySignal<number>) {}

  play(): void {
    this.pause();
    if (this.step.value === this.steps.value) this.position.value = 0;
    this.playing.value = true;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const position = this.position.value + (now - before) / this.interval.value;
      before = now;
      if (position >= this.steps.value) return this.finish();
      this.position.value = position;
      this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.value) this.pause();
    else this.play();
  }

  seek(step: number): void {
    this.pause();
    this.position.value = Math.max(step, 0);
  }

  stepBy(steps: number): void {
    this.seek(Math.min(this.step.value + steps, this.steps.value));
  }

  finish(): void {
    this.seek(Number.POSITIVE_INFINITY);
  }
}
