// Every URL is relative, so the lab works wherever a proxy mounts the server.

import { ownToken } from "../../data/storage.ts";
import type { GridRuns, TraceAnswer, TraceRequest } from "../trace.generated.ts";
import { runsOfGrid } from "./grid.ts";
import type { Scene } from "./scene.ts";

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

async function fetchJson<Answer>(url: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(url, init);
  if (response.ok) return response.json();
  // A proxy's error page is not JSON.
  const error: { message?: string } = await response.json().catch(() => ({}));
  throw new HttpError(response.status, error.message ?? `The server answered ${response.status}.`);
}

export function fetchTrace(scene: Scene): Promise<TraceAnswer> {
  const request: TraceRequest = {
    grid: runsOfGrid(scene.grid),
    from: scene.from,
    to: scene.to,
    terrain: scene.terrain,
    methods: [...scene.methods] as TraceRequest["methods"],
  };
  const headers = { "Content-Type": "application/json" };
  return fetchJson("api/lab/trace", { method: "POST", headers, body: JSON.stringify(request) });
}

/** Asks as whoever this browser is in the game, or as nobody if their token has ended. */
async function fetchAsVisitor<Answer>(url: string): Promise<Answer> {
  const token = ownToken();
  try {
    return await fetchJson(url, token ? { headers: { Authorization: `Bearer ${token}` } } : {});
  } catch (error) {
    if (token && error instanceof HttpError && error.status === 401) return fetchJson(url);
    throw error;
  }
}

/** Password rooms are left out: the server lists them to knock at, but withholds their grids. */
export async function fetchRoomIds(): Promise<string[]> {
  const rooms = await fetchAsVisitor<{ id: string; access: string }[]>("api/rooms");
  return rooms.filter(({ access }) => access !== "password").map(({ id }) => id);
}

export function fetchRoomGrid(id: string): Promise<GridRuns> {
  return fetchAsVisitor(`api/rooms/${encodeURIComponent(id)}/grid?factors=1`);
}
