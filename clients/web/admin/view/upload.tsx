import type { PlazaError } from "@plaza/sdk";
import { useState } from "preact/hooks";
import { linkTo } from "../control/address.ts";
import { submitting, useAct, useLoaded } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import { bytes, counted } from "../data/formats.ts";
import {
  type Bundle,
  bundleOfChosen,
  bundleOfDropped,
  mapsIn,
  roomIdFor,
  uploadOf,
} from "../data/upload.ts";
import type { UploadResult } from "../http.generated.ts";
import { Heading, Trouble, VisitLink } from "./parts.tsx";

interface Chosen {
  bundle: Bundle;
  maps: string[];
}

export function UploadForm({ api }: { api: Api }) {
  const [chosen, setChosen] = useState<Chosen>();
  const [map, setMap] = useState("");
  const [id, setId] = useState("");
  const [result, setResult] = useState<UploadResult>();
  const existing = useLoaded(api.rooms).value?.find((room) => room.id === id);
  const act = useAct();

  const chooseMap = (path: string) => {
    setMap(path);
    setId(roomIdFor(path));
  };
  const add = (reading: Bundle | Promise<Bundle>) =>
    act.run(async () => {
      const bundle = new Map([...(chosen?.bundle ?? []), ...(await reading)]);
      const maps = await mapsIn(bundle);
      setChosen({ bundle, maps });
      setResult(undefined);
      if (!maps[0]) throw new Error("There is no map among these files: add a .tmx or a .tmj.");
      if (!maps.includes(map)) chooseMap(maps[0]);
      return "";
    });
  const send = async (bundle: Bundle) => {
    setResult(undefined);
    setResult(await api.upload(id, await uploadOf(bundle, map)).catch(explainSize));
    return "";
  };

  return (
    <>
      <Heading title="New room" />
      <form
        class="card stack narrow"
        onSubmit={submitting(() => chosen && act.run(() => send(chosen.bundle)))}
      >
        <DropZone add={add} />
        {chosen && <Contents bundle={chosen.bundle} clear={() => setChosen(undefined)} />}
        {chosen && chosen.maps.length > 0 && (
          <>
            <label>
              Map
              <select value={map} onChange={(event) => chooseMap(event.currentTarget.value)}>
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
                onInput={(event) => setId(event.currentTarget.value)}
              />
            </label>
            <p class="hint">Up to 32 of a-z, 0-9 and -. Doors and links lead to it by this id.</p>
            <button type="submit" class="primary" disabled={act.busy}>
              {existing?.uploaded ? "Replace the room's map" : "Open the room"}
            </button>
          </>
        )}
        <Trouble text={act.trouble} />
      </form>
      {result && <Outcome result={result} />}
    </>
  );
}

function explainSize(error: PlazaError): never {
  if (error.code !== "too_large") throw error;
  const advice = "Leave out what the map doesn't use, or raise limits.upload_bytes.";
  throw new Error(`These files are too large. ${error.message} ${advice}`);
}

function DropZone({ add }: { add(bundle: Bundle | Promise<Bundle>): void }) {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    add(bundleOfChosen(input.files ?? []));
    // Or the same file couldn't be chosen again once it is mended.
    input.value = "";
  };
  const onDrop = (event: DragEvent) => {
    event.preventDefault();
    if (event.dataTransfer) add(bundleOfDropped(event.dataTransfer));
  };
  return (
    <fieldset class="drop stack" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
      <p>Drop a Tiled map here, with its tilesets and images.</p>
      <p class="hint">Take the folder that holds them all, or add the files one by one.</p>
      <div class="row">
        <label class="button">
          Choose a folder
          <input type="file" {...{ webkitdirectory: true }} onChange={onChange} />
        </label>
        <label class="button">
          Choose files
          <input type="file" multiple onChange={onChange} />
        </label>
      </div>
    </fieldset>
  );
}

function Contents({ bundle, clear }: { bundle: Bundle; clear(): void }) {
  const size = [...bundle.values()].reduce((sum, file) => sum + file.size, 0);
  return (
    <div class="row top">
      <details class="grow">
        <summary>
          {counted(bundle.size, "file")}, {bytes(size)}
        </summary>
        <ul class="lines">
          {[...bundle.keys()].sort().map((path) => (
            <li key={path}>{path}</li>
          ))}
        </ul>
      </details>
      <button type="button" class="link" onClick={clear}>
        Clear
      </button>
    </div>
  );
}

const reveal = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

function Outcome({ result: { id, warnings } }: { result: UploadResult }) {
  return (
    <output class="card stack narrow" ref={reveal}>
      <div class="row">
        <p class="grow">
          The room <a href={linkTo("rooms", id)}>{id}</a> is open
          {warnings.length > 0 ? `, with ${counted(warnings.length, "warning")}:` : "."}
        </p>
        <VisitLink room={id} />
      </div>
      {warnings.length > 0 && (
        <ul class="lines warnings">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
    </output>
  );
}
