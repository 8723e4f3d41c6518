import type { SanctionEvent } from "@plaza/sdk";
import { en, type Words } from "./words/en.ts";
import { zh } from "./words/zh.ts";

const translations = new Map([
  ["en", en],
  ["zh", zh],
]);

/** The first of these languages that there are words for, or else English. */
export function wordsFor(languages: readonly string[]): Words {
  const known = languages.map((tag) => translations.get(tag.toLowerCase().split("-")[0] ?? ""));
  return known.find(Boolean) ?? en;
}

export const words = wordsFor(globalThis.navigator?.languages ?? []);

/** A refusal in the visitor's language. The server's own message is English, and meant for hosts. */
export function explain(error: unknown, language = words): string {
  const { code, message = "" } = error as { code?: string; message?: string };
  if (typeof code !== "string") return message;
  const ours = (language.errors as Record<string, string | undefined>)[code];
  if (!ours) return language.errors.unavailable;
  if (code !== "banned" && code !== "muted") return ours;
  const sanction = sanctionIn(message);
  return `${ours} ${sanction ? explainSanction(sanction, language) : message}`;
}

/** An error has a sanction's end and reason only in its message. */
function sanctionIn(message: string): Terms | undefined {
  const form = /^You are (banned|muted) (?:for good|until (\S+) (\S+) UTC)(?:\.$|: (.*))/s;
  const [, kind, day, time, reason = ""] = message.match(form) ?? [];
  if (!kind) return undefined;
  const until = day ? Date.parse(`${day}T${time}Z`) : undefined;
  return { action: kind === "banned" ? "ban" : "mute", reason, until };
}

type Terms = Omit<SanctionEvent, "type">;

export function explainSanction({ action, reason, until }: Terms, language = words): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const end = until
    ? language.until(new Date(until).toLocaleString(undefined, style))
    : language.forGood;
  const hasEnd = action === "mute" || action === "ban";
  return [reason && `“${reason}”`, hasEnd && end].filter(Boolean).join(" ");
}
