import { setTimeout as sleep } from "node:timers/promises";

/**
 * Repeats a check until it no longer throws, for a state that sends no event. Give assert.ok a
 * message here: without one it parses its own source, which can block for a minute.
 */
export async function eventually<T>(check: () => T | Promise<T>, patienceMs = 40_000): Promise<T> {
  for (const deadline = Date.now() + patienceMs; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
