/** Long work, which yields wherever it may be paused. */
export type Steps<Result> = Generator<void, Result, void>;

/** Short enough that a key's letter doesn't come noticeably late. */
const sliceMs = 16;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Does work ahead of need, in slices between which the page takes input and draws. */
export class Chore<Result> {
  readonly #steps: Steps<Result>;
  #outcome?: { result: Result } | { error: unknown };
  #timer = setTimeout(() => this.#work(sliceMs));

  constructor(steps: Steps<Result>) {
    this.#steps = steps;
  }

  /** Does all that is left, now. Throws what the work has thrown, however long ago. */
  finish(): Result {
    while (!this.#outcome) this.#work(Infinity);
    if ("error" in this.#outcome) throw this.#outcome.error;
    return this.#outcome.result;
  }

  /** Stops for good. Returns the result, if there already is one. */
  abandon(): Result | undefined {
    clearTimeout(this.#timer);
    return this.#outcome && "result" in this.#outcome ? this.#outcome.result : undefined;
  }

  #work(forMs: number): void {
    clearTimeout(this.#timer);
    const deadline = performance.now() + forMs;
    try {
      let step = this.#steps.next();
      while (!step.done && performance.now() < deadline) step = this.#steps.next();
      if (step.done) this.#outcome = { result: step.value };
      else this.#timer = setTimeout(() => this.#work(sliceMs));
    } catch (error) {
      this.#outcome = { error };
    }
  }
}
