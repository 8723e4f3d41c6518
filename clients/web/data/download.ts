import { PlazaError } from "@plaza/sdk";
import type { Scene } from "./scene.generated.ts";

// Every address is relative to the page, so that the site also works under a sub-path.

export interface DownloadOptions {
  /** A bearer token. A closed room gives its map only to those inside. */
  bearer?: string;
  method?: string;
  json?: unknown;
}

/** Rejects with a PlazaError, whose code is `disconnected` if the server wasn't reached. */
export async function download(url: string, options: DownloadOptions = {}): Promise<Response> {
  const { bearer, method, json } = options;
  const headers = {
    ...(bearer && { Authorization: `Bearer ${bearer}` }),
    ...(json !== undefined && { "Content-Type": "application/json" }),
  };
  const response = await fetch(url, { method, headers, body: JSON.stringify(json) }).catch(() => {
    throw new PlazaError("disconnected", `Can't reach ${url}.`);
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  const code = response.status === 401 ? "bad_token" : (refusal.code ?? "unavailable");
  throw new PlazaError(code, refusal.message ?? `${url} answered ${response.status}.`);
}

/** Nothing, if the file isn't there or isn't an image. Rejects if the server wasn't reached. */
export async function downloadImage(url: string, options?: DownloadOptions) {
  const response = await download(url, options).catch((error: PlazaError) => {
    if (error.code === "disconnected") throw error;
  });
  if (!response) return undefined;
  const image = new Image();
  image.src = URL.createObjectURL(await response.blob());
  // Not decode(), which refuses very large images.
  const loaded = await new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
  });
  URL.revokeObjectURL(image.src);
  return loaded ? image : undefined;
}

export function roomUrl(room: string): string {
  return `api/rooms/${encodeURIComponent(room)}`;
}

export interface RoomListing {
  id: string;
  name: string;
  players: number;
  capacity: number;
  access: string;
}

/** The rooms that the token's holder may enter or knock at. */
export async function downloadRooms(bearer: string | undefined): Promise<RoomListing[]> {
  return (await download("api/rooms", { bearer })).json();
}

export interface MapFiles {
  scene: Scene;
  /** As in `scene.images`, with a gap for each that is missing or broken. */
  images: (HTMLImageElement | undefined)[];
}

export async function downloadMap(room: string, bearer?: string): Promise<MapFiles> {
  const scene: Scene = await (await download(`${roomUrl(room)}/map`, { bearer })).json();
  const images = scene.images.map(({ missing }, index) =>
    missing ? undefined : downloadImage(`${roomUrl(room)}/images/${index}`, { bearer }),
  );
  return { scene, images: await Promise.all(images) };
}
