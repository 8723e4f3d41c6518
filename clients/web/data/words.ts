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

/** For these, the server's own message has what ours lacks: a reason, an end or a cause. */
const detailed = ["banned", "muted", "unavailable", "bad_message"];

export function explain(error: unknown): string {
  const { code = "", message = "" } = error as { code?: string; message?: string };
  const ours = (words.errors as Record<string, string | undefined>)[code];
  if (!ours || !detailed.includes(code)) return ours ?? message;
  return words === en ? message : `${ours} ${message}`;
}

export function explainSanction({ action, reason, until }: SanctionEvent): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const end = until ? words.until(new Date(until).toLocaleString(undefined, style)) : words.forGood;
  const hasEnd = action === "mute" || action === "ban";
  return [reason && `“${reason}”`, hasEnd && end].filter(Boolean).join(" ");
}
