import type { ListedRoom, Setting } from "../../data/http.generated.ts";
import { linkTo } from "../control/address.ts";
import { useSettings } from "../control/settings.ts";
import type { Api } from "../data/api.ts";
import { chatKeys } from "./chat.tsx";
import { ConfirmButton } from "./parts.tsx";
import { SettingField, SettingsForm } from "./setting_field.tsx";

/** These come first. The rest, and any that a newer server has, go by their keys. */
const labels: Record<string, string> = {
  "room.name": "Name",
  "room.access": "Access",
  "room.password": "Password",
  "room.requires": "Only for the tag or role",
  "room.listed": "In the list of rooms",
  "room.template": "Anyone may copy it",
  "room.controlled": "Only open with a back end",
  "room.arrival": "Arrival",
  "limits.room_players": "Most people",
  "room.overflow": "Overflow into copies",
  "walk.speed": "Walking speed",
  "walk.spread": "Spread crowds",
  "walk.crowd": "Crowds",
  "walk.diagonals": "Diagonal steps",
  "walk.terrain": "Terrain",
  "chat.nearby_tiles": "Nearby talk",
};

const switches = [
  "room.listed",
  "room.template",
  "room.controlled",
  "room.overflow",
  "walk.diagonals",
  "walk.spread",
  "map.void_blocks",
  "map.shapes_block",
];

const menus: Record<string, Record<string, string>> = {
  "room.access": { open: "Anyone", password: "Those with the password", members: "Members" },
  "room.arrival": { anywhere: "Appear on the spot", walk: "Walk to the spot" },
  "walk.crowd": {
    pass: "Pass through each other",
    solid: "Always go round each other",
    polite: "Go round, unless it is far",
  },
  "walk.terrain": { cheapest: "Take the quickest way", stay: "Keep straight on" },
  "search.algorithm": {
    auto: "Automatic",
    astar: "A*",
    jps: "Jump points",
    landmarks: "Landmarks",
    hierarchy: "Hierarchy (inexact)",
  },
  "search.heuristic": {
    octile: "Octile",
    euclidean: "Euclidean",
    manhattan: "Manhattan (inexact)",
  },
};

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
  const field = (setting: Setting) => {
    const { key } = setting;
    return (
      <SettingField
        key={key}
        draft={draft}
        name={key}
        label={labels[key]}
        help={helps[key]}
        kind={kindOf(setting)}
      />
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
        <div class="fields">
          {Object.keys(labels).flatMap((key) => shown.filter((s) => s.key === key).map(field))}
        </div>
        <details>
          <summary>Search and map</summary>
          <div class="fields">{shown.filter(({ key }) => !(key in labels)).map(field)}</div>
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
