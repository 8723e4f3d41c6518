import { furniture } from "./furniture.ts";
import { avatars } from "./looks.ts";

/** The client's own pictures, by file name. */
export type Art = ReadonlyMap<string, HTMLImageElement>;

let loading: Promise<Art> | undefined;

/** Downloads them once. After a failure, the next call tries again. */
export function loadArt(): Promise<Art> {
  const files = [
    ...avatars.layers.flatMap(({ sheets }) => sheets),
    ...Object.values(furniture.views).map(({ sheet }) => sheet),
  ];
  loading ??= Promise.all(files.map(loadPicture)).then(
    (pictures) => new Map(pictures),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

function loadPicture(file: string): Promise<[string, HTMLImageElement]> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve([file, image]);
    image.onerror = () => reject(new Error(`Can't load art/${file}.`));
    image.src = `art/${file}`;
  });
}
