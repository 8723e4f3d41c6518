import { useRef } from "preact/hooks";
import type { Api } from "../data/api.ts";
import { type Reading, readMetrics } from "../data/metrics.ts";
import { type Polled, usePolling } from "./requests.ts";

export const readingIntervalMs = 2000;
export const keptMs = 5 * 60_000;

/** The recent readings of /metrics, oldest first. */
export function useReadings(api: Api): Polled<Reading[]> {
  const kept = useRef<Reading[]>([]);
  const read = async () => {
    // A rate over a moment would be noise.
    const previous = kept.current.at(-1);
    if (previous && performance.now() - previous.at < readingIntervalMs / 2) return kept.current;
    const latest = readMetrics(await api.metrics(), performance.now());
    kept.current = [...kept.current.filter(({ at }) => latest.at - at < keptMs), latest];
    return kept.current;
  };
  return usePolling(read, "", readingIntervalMs);
}
