import { useState } from "preact/hooks";
import { linkTo } from "../control/address.ts";
import { submitHandler, useAction, usePolling } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import type { ListedRoom, Setting } from "../http.generated.ts";
import { ConfirmButton, ErrorMessage } from "./parts.tsx";

/** These come first. The rest, and any that a newer server has, go by their keys. */
const labels: Record<string, string> = {
  "room.name": "Name",
  "room.access": "Access",
  "room.password": "Password",
  "limits.room_players": "Places",
  "walk.speed": "Walking speed",
  "walk.spread": "Spread crowds",
  "walk.terrain": "Terrain",
  "chat.nearby_tiles": "Nearby talk",
};

const choices: Record<string, string[]> = {
  "room.access": ["open", "password", "members"],
  "walk.spread": ["true", "false"],
  "walk.terrain": ["cheapest", "stay"],
  "search.algorithm": ["auto", "astar", "jps", "landmarks", "hierarchy"],
  "search.heuristic": ["octile", "euclidean", "manhattan"],
  "map.void_blocks": ["true", "false"],
  "map.shapes_block": ["true", "false"],
};
const inexact = ["hierarchy", "manhattan"];

/** Only what was touched is sent. Null takes a stored value back. */
type Changes = Record<string, string | null>;

export function RoomSettings({ api, room }: { api: Api; room: ListedRoom }) {
  const loaded = usePolling(() => api.settings(room.id), room.id);
  const [changes, setChanges] = useState<Changes>({});
  const act = useAction();
  const settings = loaded.value;
  if (!settings) return <ErrorMessage text={loaded.error} />;

  const access = changes["room.access"] ?? room.access;
  const shown = settings.filter(
    ({ key, value }) =>
      key !== "room.password" || access === "password" || (value && access !== "open"),
  );
  const field = (setting: Setting) => {
    const change = (value: string | null | undefined) => {
      const { [setting.key]: _, ...others } = changes;
      setChanges(value === undefined ? others : { ...others, [setting.key]: value });
    };
    return <Field key={setting.key} {...{ setting, change }} changed={changes[setting.key]} />;
  };
  const save = async () => {
    // A password that was typed, and then hidden by another choice of access, is not meant.
    const meant = Object.entries(changes).filter(([key]) => shown.some((s) => s.key === key));
    await api.changeSettings(room.id, Object.fromEntries(meant));
    setChanges({});
    const opened = changes["room.access"] === "open" && room.access === "password";
    return `The settings are saved.${opened ? " The room is open, and its password is dropped." : ""}`;
  };
  const remove = async () => {
    await api.removeRoom(room.id);
    location.hash = linkTo("rooms");
    return `${room.name} is removed.`;
  };

  return (
    <>
      <form class="card stack" method="post" onSubmit={submitHandler(() => act.run(save))}>
        <div class="fields">
          {Object.keys(labels).flatMap((key) => shown.filter((s) => s.key === key).map(field))}
        </div>
        <details>
          <summary>Search and map</summary>
          <div class="fields">{shown.filter(({ key }) => !(key in labels)).map(field)}</div>
        </details>
        <ErrorMessage text={act.error ?? loaded.error} />
        <button type="submit" class="primary" disabled={act.busy || !Object.keys(changes).length}>
          Save
        </button>
      </form>
      <section class="card row">
        <p class="grow hint">
          {room.uploaded
            ? `To replace this room's map, upload another under the id ${room.id}.`
            : "This room comes from a map file on the server. Remove that file to close it."}
        </p>
        {room.uploaded && (
          <ConfirmButton label="Remove the room" work={remove}>
            Its map, edits, settings and chat are deleted, and those inside go to the default room.
          </ConfirmButton>
        )}
      </section>
    </>
  );
}

interface FieldProps {
  setting: Setting;
  changed: string | null | undefined;
  /** Undefined leaves the setting as it is. */
  change(value: string | null | undefined): void;
}

function Field({ setting: { key, value, origin, help, secret }, changed, change }: FieldProps) {
  const stored = secret ? "" : value;
  const options = choices[key];
  const control = {
    id: key,
    value: changed ?? stored,
    disabled: changed === null,
    "aria-describedby": `${key}-help`,
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      change(currentTarget.value === stored ? undefined : currentTarget.value);
    },
  };
  return (
    <div class="field">
      <label for={key}>{labels[key] ?? key}</label>
      {options ? (
        <select {...control}>
          {[...new Set([...options, value])].map((option) => (
            <option key={option} value={option}>
              {inexact.includes(option) ? `${option} (inexact)` : option}
            </option>
          ))}
        </select>
      ) : secret ? (
        <input
          {...control}
          type="password"
          autocomplete="new-password"
          required={!value}
          placeholder={value && "Unchanged"}
        />
      ) : (
        <input {...control} />
      )}
      <p class="hint" id={`${key}-help`}>
        {help}.{origin !== "default" && origin !== "admin" && ` From: ${origin}.`}{" "}
        {origin === "admin" && (
          <button
            type="button"
            class="link"
            onClick={() => change(changed === null ? undefined : null)}
          >
            {changed === null ? "Will be reset. Undo" : "Reset"}
          </button>
        )}
      </p>
    </div>
  );
}
