import type { ListedRoom, Setting } from "../../data/http.generated.ts";
import { linkTo } from "../control/address.ts";
import { useSettings } from "../control/settings.ts";
import type { Api } from "../data/api.ts";
import { labels, menus, switches } from "../data/settings.ts";
import { chatKeys } from "./chat.tsx";
import { ConfirmButton } from "./parts.tsx";
import { SettingField, SettingsForm } from "./setting_field.tsx";

/** In place of the server's, which speak of the values as a file of settings spells them. */
const helps: Record<string, string> = {
  "room.access": "Who may enter. A map can only close its room.",
  "room.arrival": "How a newcomer gets to the tile or entry that a link names.",
  "walk.crowd": "What people do when others are in their way.",
  "walk.diagonals": "Step to 8 neighbours, and not only to 4.",
  "walk.terrain": "The way of someone who starts on slow ground, such as a forest.",
  "search.algorithm": "How ways are found.",
  "search.heuristic": "How the distance to the goal is estimated.",
};

const isAdvanced = ({ key }: Setting) => /^(search|map)\./.test(key) || !(key in labels);

function kindOf({ key, value }: Setting) {
  if (switches.includes(key)) return "switch";
  const menu = menus[key];
  // A newer server may have a value that isn't known here.
  return menu && Object.entries({ ...menu, [value]: menu[value] ?? value });
}

export function RoomSettings({ api, room }: { api: Api; room: ListedRoom }) {
  const draft = useSettings(api, room.id);
  const { settings = [], changes } = draft;
  const access = changes["room.access"] ?? room.access;
  const shown = settings
    .filter(({ key }) => !chatKeys.includes(key))
    .filter(
      ({ key, value }) =>
        key !== "room.password" || access === "password" || (value && access !== "open"),
    );
  const inOrder = [
    ...Object.keys(labels).flatMap((key) => shown.filter((setting) => setting.key === key)),
    ...shown.filter(({ key }) => !(key in labels)),
  ];
  const field = (setting: Setting) => {
    const { key } = setting;
    return (
      <SettingField key={key} draft={draft} name={key} help={helps[key]} kind={kindOf(setting)} />
    );
  };
  const save = async () => {
    // A password that was typed, and then hidden by another choice of access, is not meant.
    const meant = Object.entries(changes).filter(([key]) => shown.some((s) => s.key === key));
    await draft.save(Object.fromEntries(meant));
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
      <SettingsForm draft={draft} save={save}>
        <div class="fields">{inOrder.filter((setting) => !isAdvanced(setting)).map(field)}</div>
        <details>
          <summary>Search and map</summary>
          <div class="fields">{inOrder.filter(isAdvanced).map(field)}</div>
        </details>
      </SettingsForm>
      <section class="card row">
        <p class="grow hint">
          {room.uploaded
            ? `An uploaded map is replaced by uploading another under the id ${room.id}. A copy follows its template's.`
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
