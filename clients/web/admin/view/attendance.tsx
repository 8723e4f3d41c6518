import { useState } from "preact/hooks";
import type { Attendance } from "../../data/http.generated.ts";
import { loadSite } from "../../data/site.ts";
import { usePolling } from "../control/requests.ts";
import { useSettings } from "../control/settings.ts";
import type { Api } from "../data/api.ts";
import { queryOf, timeOfInput } from "../data/attendance.ts";
import { counted, stay, whole } from "../data/formats.ts";
import { AttendanceChart } from "./attendance_chart.tsx";
import { ActionButton, ErrorMessage, Heading, PersonButton, RoomName, When } from "./parts.tsx";
import { useRoomChoice } from "./room_search.tsx";
import { SettingField, SettingsForm } from "./setting_field.tsx";

const refreshMs = 15_000;

export function AttendanceSection({ api }: { api: Api }) {
  const [times, setTimes] = useState<{ from?: number; to?: number }>({});
  const { room, menu } = useRoomChoice(api, "Room", "All rooms");
  const filter = { ...times, room: room?.id };
  const { value, error } = usePolling(() => api.attendance(filter), queryOf(filter), refreshMs);
  const timeField = (key: "from" | "to", label: string) => (
    <label>
      {label}
      <input
        type="datetime-local"
        onInput={({ currentTarget }) =>
          setTimes({ ...times, [key]: timeOfInput(currentTarget.value) })
        }
      />
    </label>
  );
  const download = async () => {
    saveFile("attendance.csv", await api.attendanceCsv(filter));
    return "The attendance is downloaded.";
  };
  return (
    <>
      <Heading title="Attendance">
        <ActionButton work={download}>Download CSV</ActionButton>
      </Heading>
      <Recording api={api} />
      <div class="card fields filter">
        {timeField("from", "From")}
        {timeField("to", "To")}
        {menu}
      </div>
      <ErrorMessage text={error} />
      {value?.total === 0 && (
        <p class="card empty">No visit is recorded for this time and place.</p>
      )}
      {value && value.total > 0 && (
        <>
          <AttendanceChart chart={value.chart}>
            <b class="figure">{counted(value.people, "person", "people")}</b> in{" "}
            {counted(value.total, "visit")}
          </AttendanceChart>
          <Visits api={api} {...value} />
        </>
      )}
    </>
  );
}

function Recording({ api }: { api: Api }) {
  const draft = useSettings(api);
  const save = async () => {
    await draft.save();
    const { attendance } = await loadSite();
    return attendance ? "Attendance is being recorded." : "Attendance isn't being recorded.";
  };
  return (
    <SettingsForm draft={draft} save={save}>
      <div class="fields">
        <SettingField
          draft={draft}
          name="attendance.enabled"
          kind="switch"
          help="Who was in which room, from when to when. Everyone is told of it, at the entrance or inside."
        />
        <SettingField
          draft={draft}
          name="attendance.keep_days"
          kind="number"
          help="Older visits are deleted."
        />
      </div>
    </SettingsForm>
  );
}

function Visits({ api, visits, total }: Attendance & { api: Api }) {
  return (
    <div class="card stack">
      <table class="visits">
        <thead>
          <tr>
            <th>Who</th>
            <th>Room</th>
            <th>Entered</th>
            <th>Stayed</th>
          </tr>
        </thead>
        <tbody>
          {visits.map(({ person, name, room, entered, left }) => (
            <tr key={`${person} ${room} ${entered}`}>
              <td>
                <PersonButton id={person} name={name} />
              </td>
              <td>
                <RoomName api={api} room={room} />
              </td>
              <td>
                <When time={entered} />
              </td>
              <td>{stay(left - entered)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {total > visits.length && (
        <p class="hint">
          These are the latest {whole(visits.length)}. The CSV has all {whole(total)}.
        </p>
      )}
    </div>
  );
}

/** Not a plain link, which could neither carry a token nor show a refusal. */
function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads it only after the visitor has agreed.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
