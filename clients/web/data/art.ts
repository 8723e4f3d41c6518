import { loadOnce } from "./load_once.ts";
import { avatars } from "./looks.ts";

/** Some of the client's own pictures, by file name. */
export type Art = ReadonlyMap<string, HTMLImageElement>;

export async function loadArt(files: string[]): Promise<Art> {
  return new Map(await Promise.all(files.map(loadPicture)));
}

export const loadAvatars = loadOnce(() => loadArt(avatars.layers.flatMap(({ sheets }) => sheets)));

function loadPicture(file: string): Promise<[string, HTMLImageElement]> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve([file, image]);
    image.onerror = () => reject(new Error(`Can't load art/${file}.`));
    image.src = `art/${file}`;
  });
}
