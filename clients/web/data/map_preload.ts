import { downloadMap, downloadRooms, type MapFiles } from "./download.ts";

/** The server doesn't tell its default room, but this is it unless the host has chosen another. */
const townSquare = "square";

/** Downloads the map of the room that a visitor will probably enter, before they have joined. */
export class MapPreload {
  /** Nothing if there is no open room to guess, or if the download fails. It never rejects. */
  readonly files: Promise<MapFiles | undefined>;
  readonly #room: Promise<string | undefined>;
  readonly #cancelled = new AbortController();

  /** Without a room, it guesses the default one. */
  constructor(room?: string) {
    const { signal } = this.#cancelled;
    this.#room = openRoom(room).catch(() => undefined);
    this.files = this.#room
      .then((id) => (id === undefined ? undefined : downloadMap(id, { signal })))
      .catch(() => undefined);
  }

  /** The files, if they are this room's; they may be out of date. A wrong guess stops downloading. */
  async filesOf(room: string): Promise<MapFiles | undefined> {
    if ((await this.#room) === room) return this.files;
    this.#cancelled.abort();
    return undefined;
  }
}

/** It asks without a token: one that has expired would count against this address's rate limit. */
async function openRoom(wanted?: string): Promise<string | undefined> {
  const rooms = (await downloadRooms(undefined)).filter(({ access }) => access === "open");
  const ids = rooms.map(({ id }) => id);
  if (wanted !== undefined) return ids.find((id) => id === wanted);
  return ids.includes(townSquare) ? townSquare : ids[0];
}
