import { PlazaError } from "@plaza/sdk";
import { loadAvatars } from "../data/art.ts";
import { loadOnce } from "../data/load_once.ts";
import type { Stage } from "./stage.ts";

let failures = 0;

const loadScript = loadOnce(async (): Promise<typeof import("./create_stage.ts")> => {
  // A browser may remember a failed import for as long as the page lasts, so a retry has a new URL.
  const url = new URL(failures ? `stage.js?retry=${failures}` : "stage.js", import.meta.url);
  return import(url.href).catch((error) => {
    failures++;
    throw error;
  });
});

/** Downloads the drawing code and the avatars, and puts a stage in `element`. */
export async function loadStage(element: HTMLElement): Promise<Stage> {
  const [{ createStage }, avatarSheets] = await Promise.all([loadScript(), loadAvatars()]).catch(
    ({ message }) => {
      throw new PlazaError("disconnected", message);
    },
  );
  return createStage(element, avatarSheets);
}
