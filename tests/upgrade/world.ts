// A world as the first release stored it. `worlds` has a dump and a description of each kind.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jwtSecret } from "../support/members.ts";
import { folderWith, top } from "../support/plaza.ts";
import type { Postgres } from "../support/postgres.ts";
import { type Json, openRooms } from "../support/socket.ts";

/** What stored it: one server on either database, or a cluster. */
export type Kind = "sqlite" | "postgres" | "cluster";

export interface Person {
  name: string;
  look?: string;
  role: string;
  you: number;
  /** A guest's. A member's JWT is made anew from their name. */
  token?: string;
  resume: string;
  room: string;
  at: number[];
  /** Whether they were there when the server stopped. */
  present: boolean;
}

export interface World {
  /** When the server stopped. */
  time: number;
  adminToken: string;
  people: Record<string, Person>;
  /** The release's answers to `lists`, by path. */
  answers: Record<string, Json[]>;
  /** From a welcome to each room. */
  rooms: Record<string, { name: string; speed: number; edits: Json[]; history: Json[] }>;
}

export const maps = [openRooms("hall", "Vault")];
export const set = {
  "auth.admin_token": "",
  "auth.jwt_secret": jwtSecret,
  "rooms.default": "hall",
};
export const lists = ["/api/sanctions", "/api/reports", "/api/audit"];
/** The release hashed a password in the form that it was typed in. */
export const password = "sésame".normalize("NFD");
export const bannedAddress = { localAddress: "127.0.0.2" };

export const fileOf = (kind: Kind, ending: "sql" | "json") =>
  join(top, `tests/upgrade/worlds/${kind}.${ending}`);

/** Moves every time on, as if the server had just stopped, so that nothing has expired. */
function read(kind: Kind) {
  const json = readFileSync(fileOf(kind, "json"), "utf8");
  const age = Date.now() - JSON.parse(json).time;
  const isTime = (key: string, value: unknown) =>
    ["at", "since", "until"].includes(key) && typeof value === "number";
  const world: World = JSON.parse(json, (key, value) => (isTime(key, value) ? value + age : value));
  const shift = `
    UPDATE people SET seen = seen + ${age};
    UPDATE sanctions SET since = since + ${age}, until = until + ${age};
    UPDATE chat SET at = at + ${age};
    UPDATE reports SET at = at + ${age};
    UPDATE audit_log SET at = at + ${age};`;
  return { world, dump: readFileSync(fileOf(kind, "sql"), "utf8"), shift };
}

/** A data folder, which is also what a backup is. */
export function oldFolder() {
  const { world, dump, shift } = read("sqlite");
  const data = folderWith({ "admin-token": `${world.adminToken}\n` });
  const load = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.executescript(sys.stdin.buffer.read().decode())
db.close()`;
  execFileSync("python3", ["-c", load, join(data, "plaza.db")], { input: dump + shift });
  return { world, data };
}

export async function oldDatabase(postgres: Postgres, kind: Exclude<Kind, "sqlite">) {
  const { world, dump, shift } = read(kind);
  const database = await postgres.newDatabase();
  await database.sql(dump);
  await database.sql(shift);
  return { world, database };
}
