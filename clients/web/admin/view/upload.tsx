import type { PlazaError } from "@plaza/sdk";
import { useState } from "preact/hooks";
import type { SettingChanges, UploadResult } from "../../data/http.generated.ts";
import { submitHandler, useAction, usePolling } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import { counted } from "../data/formats.ts";
import { isOfMap, mapsIn, roomIdFor, type UploadFiles, uploadOf } from "../data/upload.ts";
import { Dialog, ErrorMessage, RoomLink, VisitLink, Warnings } from "./parts.tsx";
import { Contents, DropZone } from "./upload_files.tsx";

interface Chosen {
  bundle: UploadFiles;
  maps: string[];
}

export function UploadForm({ api }: { api: Api }) {
  const [chosen, setChosen] = useState<Chosen>();
  const [map, setMap] = useState("");
  /** Until one is typed, the id follows the map's name. */
  const [typedId, setTypedId] = useState<string>();
  /** Set while the admin is asked whether to replace a room's map. */
  const [replacement, setReplacement] = useState<{ name: string; settings?: SettingChanges }>();
  const [result, setResult] = useState<UploadResult>();
  const id = typedId ?? roomIdFor(map);
  const findRoom = () => api.directory.find(id);
  const existing = usePolling(findRoom, id).value;
  // For a moment after the id is changed, the answer is still that for the earlier one.
  const replaces = existing?.id === id && existing.uploaded;
  const act = useAction();

  const add = (reading: UploadFiles | Promise<UploadFiles>) =>
    act.run(async () => {
      const added = await reading;
      const bundle = new Map([...(chosen?.bundle ?? []), ...added]);
      const maps = await mapsIn(bundle);
      setChosen({ bundle, maps });
      setResult(undefined);
      if (!maps[0]) throw new Error("There is no map among these files: add a .tmx or a .tmj.");
      // A map among the files just added is the one that is meant.
      const addedMaps = maps.filter((path) => added.has(path));
      if (!addedMaps.includes(map)) setMap(addedMaps[0] ?? (maps.includes(map) ? map : maps[0]));
      return "";
    });
  const send = async (settings?: SettingChanges, keep?: boolean) => {
    if (!chosen) return "";
    setReplacement(undefined);
    const upload = { ...(await uploadOf(chosen.bundle, map)), settings, keep };
    const stored = await api.upload(id, upload).catch(explainSize);
    // A new map may bring a new name.
    api.roomNames.expire();
    setResult(stored);
    setChosen(undefined);
    setTypedId(undefined);
    return "";
  };
  const submit = async (fields: FormData) => {
    const settings = settingsOf(fields);
    const room = await findRoom();
    if (!room?.uploaded) return send(settings);
    setReplacement({ name: room.name, settings });
    return "";
  };

  return (
    <>
      <form
        class="card stack narrow"
        method="post"
        onSubmit={submitHandler((fields) => act.run(() => submit(fields)))}
      >
        <DropZone add={add} takes={isOfMap} fileLabel="Choose files">
          <p>Drop a Tiled map here, with its tilesets and images.</p>
          <p class="hint">Take the folder that holds them all, or add the files one by one.</p>
        </DropZone>
        {chosen && <Contents bundle={chosen.bundle} clear={() => setChosen(undefined)} />}
        {chosen && chosen.maps.length > 0 && (
          <>
            <label>
              Map
              <select value={map} onChange={(event) => setMap(event.currentTarget.value)}>
                {chosen.maps.map((path) => (
                  <option key={path}>{path}</option>
                ))}
              </select>
            </label>
            <label>
              Room id
              <input
                value={id}
                required
                pattern="[a-z0-9\-]{1,32}"
                autocapitalize="none"
                onInput={(event) => setTypedId(event.currentTarget.value)}
              />
            </label>
            <p class="hint">Up to 32 of a-z, 0-9 and -. Doors and links lead to it by this id.</p>
            <AccessFields replaces={replaces} />
            <button type="submit" class="primary" disabled={act.busy}>
              {replaces ? "Replace the room's map…" : "Create the room"}
            </button>
          </>
        )}
        <ErrorMessage text={act.error} />
      </form>
      {replacement && (
        <ReplaceDialog
          name={replacement.name}
          cancel={() => setReplacement(undefined)}
          replace={(keep) => act.run(() => send(replacement.settings, keep))}
        />
      )}
      {result && <Outcome api={api} result={result} />}
    </>
  );
}

export function AccessFields({ replaces }: { replaces?: boolean }) {
  const [access, setAccess] = useState("");
  return (
    <>
      <label>
        Who may enter
        <select
          name="access"
          value={access}
          onChange={(event) => setAccess(event.currentTarget.value)}
        >
          <option value="">{replaces ? "As now" : "As the map and the server say"}</option>
          <option value="open">Anyone</option>
          <option value="password">Those with a password</option>
          <option value="members">Members</option>
        </select>
      </label>
      {access === "password" && (
        <label>
          Password
          <input name="password" type="password" autocomplete="new-password" required />
        </label>
      )}
    </>
  );
}

export function settingsOf(fields: FormData): SettingChanges | undefined {
  const [access, password] = [fields.get("access"), fields.get("password")];
  if (!access) return undefined;
  return { "room.access": `${access}`, ...(password && { "room.password": `${password}` }) };
}

function ReplaceDialog(props: { name: string; cancel(): void; replace(keep: boolean): void }) {
  return (
    <Dialog title={`Replace the map of ${props.name}?`} onClose={props.cancel}>
      <form class="stack" onSubmit={submitHandler((fields) => props.replace(fields.has("keep")))}>
        <p>Its present map is deleted. This can't be undone.</p>
        <label class="check">
          <input type="checkbox" name="keep" defaultChecked />
          Keep what was built there, and its chat
        </label>
        <p class="hint">What was built stays on the same tiles, whatever the new map has there.</p>
        <button type="submit" class="primary danger">
          Replace the map
        </button>
      </form>
    </Dialog>
  );
}

export function explainSize(error: PlazaError): never {
  if (error.code !== "too_large") throw error;
  const advice = "Leave out what the map doesn't use, or raise limits.upload_bytes.";
  throw new Error(`These files are too large. ${error.message} ${advice}`);
}

const reveal = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

function Outcome({ api, result: { id, warnings } }: { api: Api; result: UploadResult }) {
  return (
    <output class="card stack narrow" ref={reveal}>
      <div class="row">
        <p class="grow">
          The room <RoomLink api={api} room={id} /> is ready
          {warnings.length > 0 ? `, with ${counted(warnings.length, "warning")}:` : "."}
        </p>
        <VisitLink room={id} />
      </div>
      <Warnings of={warnings} />
    </output>
  );
}
