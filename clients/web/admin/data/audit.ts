// How the audit log words each act.

import type { Act } from "../../data/http.generated.ts";
import { moment } from "./formats.ts";
import { labels, menus, switches } from "./settings.ts";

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

export function detailOf({ action, detail }: Pick<Act, "action" | "detail">): string {
  if (action === "mute" || action === "ban") return inLocalTime(detail);
  if (action !== "settings" && action !== "upload") return detail;
  // The server lists changes as "key=value, key=value". A value may have commas of its own.
  return detail
    .split(/, (?=\w+\.\w+=)/)
    .map(inPlainWords)
    .join(" · ");
}

/** The server stores the end of a mute or ban as text, in UTC. */
function inLocalTime(detail: string): string {
  return detail.replace(/^until (\S+) (\S+) UTC/, (stored, day, time) => {
    const end = Date.parse(`${day}T${time}Z`);
    return Number.isNaN(end) ? stored : `until ${moment(end)}`;
  });
}

/** What isn't a known setting, such as the name of an uploaded map, stays as it is. */
function inPlainWords(change: string): string {
  const [, key = "", value] = change.match(/^(\w+\.\w+)(?:=(.*))?$/s) ?? [];
  const label = labels[key];
  if (!label) return change;
  if (value === undefined) return label;
  const names = switches.includes(key) ? { true: "on", false: "off" } : menus[key];
  const name = new Map(Object.entries(names ?? {})).get(value);
  return `${label}: ${name ?? (value || "(empty)")}`;
}
