import { batch, signal } from "@preact/signals";
import { fetchTrace, HttpError } from "../data/api.ts";
import { Replay } from "../data/replay.ts";
import type { Scene } from "../data/scene.ts";

/** The least time between requests, so that a long drag stays within the server's rate limit. */
const PACE_MS = 250;
const RETRY_MS = 1500;

export interface Traced {
  readonly scene: Scene;
  /** One a method of the scene. */
  readonly replays: readonly Replay[];
}

const delay = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Keeps the trace up with the newest scene, by one request at a time. */
export class Tracer {
  readonly traced = signal<Traced | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  private waiting: Scene | undefined;
  private busy = false;

  async request(scene: Scene): Promise<void> {
    this.waiting = scene;
    if (this.busy) return;
    this.busy = true;
    while (this.waiting) {
      const next = this.waiting;
      this.waiting = undefined;
      await Promise.all([this.trace(next), delay(PACE_MS)]);
    }
    this.busy = false;
  }

  private async trace(scene: Scene): Promise<void> {
    try {
      const { runs } = await fetchTrace(scene);
      batch(() => {
        this.error.value = undefined;
        this.traced.value = { scene, replays: runs.map((run) => new Replay(run, scene.grid)) };
      });
    } catch (error) {
      if (error instanceof HttpError && (error.status === 429 || error.status === 503)) {
        this.waiting ??= scene;
        await delay(RETRY_MS);
      } else {
        this.error.value = describe(error);
      }
    }
  }
}

function describe(error: unknown): string {
  if (!(error instanceof HttpError)) return "The server can't be reached.";
  return error.status === 404 ? "The lab is switched off on this server." : error.message;
}
