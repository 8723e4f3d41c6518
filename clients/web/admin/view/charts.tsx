import { keptMs, readingIntervalMs } from "../control/readings.ts";
import type { Polled } from "../control/requests.ts";
import { bytes, duration, rough, whole } from "../data/formats.ts";
import { byLabel, level, mean, type Reading, rate, type Series } from "../data/metrics.ts";
import { ErrorMessage, Heading, List } from "./parts.tsx";

const percent = (share: number) => `${rough(share * 100)}%`;

const charts: [title: string, series: Series, format: (value: number) => string][] = [
  ["Players", level("plaza_players"), whole],
  ["Connections", level("plaza_connections"), whole],
  ["Messages a second", rate("plaza_messages_total"), rough],
  ["Sent a second", rate("plaza_sent_bytes_total"), bytes],
  ["Mean search", mean("plaza_search_seconds"), duration],
  ["Mean wait for a search", mean("plaza_search_wait_seconds"), duration],
  ["Queued searches", level("plaza_queued_searches"), whole],
  ["Mean frame", mean("plaza_flush_bytes"), bytes],
  ["Mean store call", mean("plaza_store_seconds"), duration],
  ["Refusals a second", rate("plaza_refusals_total"), rough],
  ["CPU, of one core", rate("process_cpu_seconds_total"), percent],
  ["Memory", level("process_resident_memory_bytes"), bytes],
];

const box = { width: 300, height: 70 };
const shortestSpanMs = 30_000;

export function Charts({ readings: { value = [], error } }: { readings: Polled<Reading[]> }) {
  const latest = value.at(-1);
  const refusals = latest && byLabel(latest, "plaza_refusals_total").sort((a, b) => b[1] - a[1]);
  return (
    <>
      <Heading title="Charts">
        <p class="hint">Since you signed in, up to the last {keptMs / 60_000} minutes</p>
      </Heading>
      <ErrorMessage text={error} />
      <div class="tiles charts">
        {charts.map(([title, series, format]) => (
          <Chart key={title} title={title} points={pointsOf(value, series)} format={format} />
        ))}
      </div>
      <h2>Refusals since the server started</h2>
      <List of={{ value: refusals }} empty="None.">
        {([reason, count]) => (
          <li key={reason}>
            <span class="grow">{reason}</span> <b>{whole(count)}</b>
          </li>
        )}
      </List>
    </>
  );
}

interface Point {
  /** 0 is the left edge, and 1 is now. */
  x: number;
  value: number | undefined;
}

function pointsOf(readings: Reading[], series: Series): Point[] {
  const now = readings.at(-1)?.at ?? 0;
  const span = Math.max(now - (readings[1]?.at ?? now), shortestSpanMs);
  return readings.flatMap((later, index) => {
    const earlier = readings[index - 1];
    if (!earlier) return [];
    // The tab was hidden, or the server away.
    const isGap = later.at - earlier.at > 5 * readingIntervalMs;
    return { x: 1 - (now - later.at) / span, value: isGap ? undefined : series(earlier, later) };
  });
}

function Chart(props: { title: string; points: Point[]; format(value: number): string }) {
  const { title, points, format } = props;
  const peak = Math.max(0, ...points.map(({ value }) => value ?? 0));
  const latest = points.at(-1)?.value;
  const hasPeak = points.some(({ value }) => value !== undefined);
  const line = points.map(({ x, value }, index) => {
    if (value === undefined) return "";
    const place = `${x * box.width} ${box.height * (1 - value / (peak || 1))}`;
    return points[index - 1]?.value === undefined ? `M${place}h0` : `L${place}`;
  });
  return (
    <figure class="card chart">
      <figcaption class="hint">{title}</figcaption>
      <p>
        <b class="figure">{latest === undefined ? "–" : format(latest)}</b>
        <span class="detail hint">peak {hasPeak ? format(peak) : "–"}</span>
      </p>
      <svg viewBox={`0 0 ${box.width} ${box.height}`} preserveAspectRatio="none" aria-hidden="true">
        <path d={line.join("")} />
      </svg>
    </figure>
  );
}
