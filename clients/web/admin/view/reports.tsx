import type { Api } from "../data/api.ts";
import { ActionButton, Heading, Pages, PersonButton, RoomLink, When } from "./parts.tsx";

export function Reports({ api }: { api: Api }) {
  const resolve = async (id: number) => {
    await api.resolve(id);
    return "The report is resolved.";
  };
  return (
    <>
      <Heading title="Reports" />
      <Pages load={api.reports} empty="Nobody has been reported.">
        {(report) => (
          <li key={report.id} class="top">
            <div class="stack grow">
              <p>
                <PersonButton id={report.person} name={report.name} />{" "}
                <span class="hint">
                  was reported by{" "}
                  {report.reporter ? (
                    <PersonButton id={report.reporter} name={report.reporter_name} />
                  ) : (
                    "someone since erased"
                  )}{" "}
                  in <RoomLink api={api} room={report.room} />, <When time={report.at} />
                </span>
              </p>
              {report.reason && <p dir="auto">{report.reason}</p>}
              {report.lines.length > 0 && (
                <ul class="lines" aria-label="What the reporter had heard from them">
                  {report.lines.map((line) => (
                    <li dir="auto">{line}</li>
                  ))}
                </ul>
              )}
            </div>
            {report.resolved ? (
              <span class="badge good">resolved</span>
            ) : (
              <ActionButton work={() => resolve(report.id)}>Resolve</ActionButton>
            )}
          </li>
        )}
      </Pages>
    </>
  );
}
