// Draws latency against players.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Figures, load } from "../../support/load.ts";
import { top } from "../../support/plaza.ts";
import { town } from "./maps.ts";
import { loadBaseline, tell, withPlaza } from "./rig.ts";

interface Series {
  name: string;
  colour: string;
  runs: Figures[];
}

const [left, right, high, low] = [70, 690, 50, 340];
const playerTicks = [100, 200, 500, 1000, 2000, 5000, 10000, 20000];
const latencyTicks = [0.1, 1, 10, 100, 1000, 10000, 100000];

function logScale(ticks: number[], from: number, to: number) {
  const [first, last] = [ticks[0], ticks[ticks.length - 1]];
  return (value: number) => {
    const share = Math.log(value / first) / Math.log(last / first);
    return Math.round(from + (to - from) * Math.min(Math.max(share, 0), 1));
  };
}
const x = logScale(playerTicks, left, right);
const y = logScale(latencyTicks, low, high);

const text = (atX: number, atY: number, anchor: string, words: string, colour = "#333") =>
  `<text x="${atX}" y="${atY}" text-anchor="${anchor}" fill="${colour}">${words}</text>`;

function curve({ colour, runs }: Series, field: "to_clicker_ms" | "to_others_ms") {
  const points = runs.map((run) => [x(run.players), y(run[field].p99)]);
  const dashes = field === "to_others_ms" ? ' stroke-dasharray="6 4"' : "";
  return [
    `<polyline points="${points.join(" ")}" fill="none" stroke="${colour}" stroke-width="2"${dashes}/>`,
    ...points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${colour}"/>`),
  ];
}

function svg(all: Series[]): string {
  const lines = [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 410" font-family="sans-serif" font-size="13">',
    '<rect width="720" height="410" fill="#fff"/>',
    text(left, 26, "start", "p99 from a click to the clicker (solid) and to the others (dashed)"),
    ...latencyTicks.flatMap((ms) => [
      `<path d="M${left} ${y(ms)}H${right}" stroke="#ddd"/>`,
      text(left - 8, y(ms) + 4, "end", ms < 1000 ? `${ms} ms` : `${ms / 1000} s`),
    ]),
    ...playerTicks.map((count) => text(x(count), low + 18, "middle", count.toLocaleString("en"))),
    text((left + right) / 2, low + 38, "middle", "players in one room"),
    ...all.flatMap((series, i) => [
      ...curve(series, "to_clicker_ms"),
      ...curve(series, "to_others_ms"),
      text(left + 200 * i, low + 60, "start", `● ${series.name}`, series.colour),
    ]),
    "</svg>",
  ];
  return `${lines.join("\n")}\n`;
}

export async function plot() {
  const baseline: Series = { name: "Baseline, seeing all", colour: "#b3541e", runs: [] };
  const all: Series = { name: "Plaza, seeing all", colour: "#1f6fb2", runs: [] };
  const near: Series = { name: "Plaza, seeing 24 tiles, compact", colour: "#2a8055", runs: [] };
  const add = (series: Series, figures: Figures) => {
    tell(`${series.name}, ${figures.players}`, figures);
    series.runs.push(figures);
  };
  const seconds = 3;
  for (const players of [100, 300, 1000, 3000, 5000]) {
    const figures = await withPlaza({ room: town(64) }, ({ url }) =>
      load(url, { players, seconds }),
    );
    add(all, figures);
    if (players <= 1000) add(baseline, await loadBaseline(figures, { seconds }));
  }
  for (const players of [1000, 5000, 10000, 15000]) {
    const flags = { players, seconds, sight: 24, compact: true } as const;
    add(near, await withPlaza({ room: town(512) }, ({ url }) => load(url, flags)));
  }
  writeFileSync(join(top, "docs/images/latency.svg"), svg([baseline, all, near]));
}
