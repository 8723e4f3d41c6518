/** One reading of /metrics. */
export interface Reading {
  /** In milliseconds, on any clock that doesn't jump. */
  at: number;
  /** By series, as it is written: `name` or `name{labels}`. */
  values: Map<string, number>;
}

export function readMetrics(text: string, at: number): Reading {
  const lines = text.matchAll(/^([^#\s{]+(?:\{.*\})?) (\S+)/gm);
  return {
    at,
    values: new Map([...lines].map(([, series = "", value]) => [series, Number(value)])),
  };
}

/** A figure for the time between two readings; nothing if they don't tell. */
export type Series = (earlier: Reading, later: Reading) => number | undefined;

/** The series of a metric, by the value of their one label. */
export function byLabel({ values }: Reading, name: string): [label: string, value: number][] {
  return [...values]
    .filter(([series]) => series === name || series.startsWith(`${name}{`))
    .map(([series, value]) => [series.split('"')[1] ?? "", value]);
}

const total = (reading: Reading, name: string) =>
  byLabel(reading, name).reduce((sum, [, value]) => sum + value, 0);

export function level(name: string): Series {
  return (_, later) => later.values.get(name);
}

/** A counter's growth a second. It tells nothing across a restart. */
export function rate(name: string): Series {
  return (earlier, later) => {
    const growth = total(later, name) - total(earlier, name);
    return growth < 0 ? undefined : (growth * 1000) / (later.at - earlier.at);
  };
}

/** The mean of what a histogram observed. */
export function mean(name: string): Series {
  return (earlier, later) => {
    const count = rate(`${name}_count`)(earlier, later);
    const sum = rate(`${name}_sum`)(earlier, later);
    return count && sum !== undefined ? sum / count : undefined;
  };
}
