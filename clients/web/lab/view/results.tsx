import type { Lab } from "../control/lab.ts";
import { titleOf } from "../data/methods.ts";
import type { Run } from "../trace.generated.ts";
import { cost, count, duration } from "./figures.ts";
import { Exactness } from "./panel.tsx";
import { FAILURES } from "./readout.tsx";

/** Costs that are closer than this count as equal. */
const TOLERANCE = 0.01;

interface Column {
  title: string;
  value(run: Run): number;
  write(value: number): string;
}

/** The figures of each finished search, with bars to compare them by. */
export function Results({ lab }: { lab: Lab }) {
  const runs = lab.replays.value?.map((replay) => replay.run) ?? [];
  const interval = lab.playback.interval.value;
  const columns: Column[] = [
    { title: "Expansions", value: (run) => run.expanded, write: count },
    { title: "Peak open list", value: (run) => run.peak_open, write: count },
    { title: "Real time", value: (run) => run.micros / 1000, write: duration },
    { title: "Stepped time", value: (run) => run.expanded * interval, write: duration },
  ];
  return (
    <section class="results card" aria-label="Results">
      <table>
        <thead>
          <tr>
            <th scope="col">Method</th>
            <th scope="col">Cost</th>
            {columns.map(({ title }) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lab.scene.value.methods.map((method, index) => {
            const run = runs[index];
            return (
              <tr>
                <th scope="row">
                  {titleOf(method)} {run && !run.exact && <Exactness exact={false} />}
                </th>
                <td>{run && <Cost run={run} runs={runs} />}</td>
                {columns.map((column) => (
                  <td key={column.title}>{run && <Bar column={column} run={run} runs={runs} />}</td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      <p class="lesson">
        Real time is the server's C++ search with nobody watching and its tables ready. Stepped time
        is expansions × {interval} ms.
      </p>
    </section>
  );
}

function Cost({ run, runs }: { run: Run; runs: Run[] }) {
  if (run.status !== "found") return <>{FAILURES[run.status]}</>;
  const least = Math.min(...runs.filter((r) => r.status === "found").map((r) => r.cost));
  return (
    <>
      {cost(run.cost)}{" "}
      {run.cost > least + TOLERANCE && (
        <span class="badge inexact">+{((run.cost / least - 1) * 100).toFixed(1)}%</span>
      )}
    </>
  );
}

function Bar({ column, run, runs }: { column: Column; run: Run; runs: Run[] }) {
  const value = column.value(run);
  const share = value / (Math.max(...runs.map(column.value)) || 1);
  return (
    <span class="bar" style={{ "--share": `${share}` }}>
      {column.write(value)}
    </span>
  );
}
