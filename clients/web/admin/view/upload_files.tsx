// The part of the upload form that takes files, and lists them.

import { bytes, counted } from "../data/formats.ts";
import { bundleOfChosen, bundleOfDropped, type UploadFiles } from "../data/upload.ts";

export function DropZone({ add }: { add(bundle: UploadFiles | Promise<UploadFiles>): void }) {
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

export function Contents({ bundle, clear }: { bundle: UploadFiles; clear(): void }) {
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
