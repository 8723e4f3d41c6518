// How the audit log words each act.

import type { Act } from "../../data/http.generated.ts";
import { moment } from "./formats.ts";

export const onPeople: Record<string, string> = {
  mute: "muted",
  unmute: "lifted the mute of",
  kick: "kicked out",
  ban: "banned",
  unban: "lifted the ban of",
  role: "gave a role to",
  tags: "set the tags of",
  erase: "erased",
  "sign-out": "signed out",
};

export const onRooms: Record<string, string> = {
  announce: "announced to",
  settings: "changed the settings of",
  upload: "uploaded a map for",
  remove: "removed the room",
  copy: "made the room",
  place: "changed a place in",
  file: "uploaded a file to",
  split: "split into groups those in",
  recall: "called the groups back to",
};

export const withoutTarget: Record<string, string> = {
  resolve: "resolved a report",
  service: "changed the service tokens",
};

export const roomOf = ({ action, target }: Act): string | undefined =>
  action in onRooms ? target : undefined;

/** The server stores the end of a mute or ban as text, in UTC. This gives it in local time. */
export function detailOf({ action, detail }: Act): string {
  if (action !== "mute" && action !== "ban") return detail;
  return detail.replace(/^until (\S+) (\S+) UTC/, (stored, day, time) => {
    const end = Date.parse(`${day}T${time}Z`);
    return Number.isNaN(end) ? stored : `until ${moment(end)}`;
  });
}
