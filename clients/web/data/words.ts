import type { PlazaError, SanctionEvent } from "@plaza/sdk";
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

type Refusal = Partial<Pick<PlazaError, "code" | "message" | "rule" | "reason" | "until">>;

const lookUp = (texts: Record<string, string>, key = "") =>
  Object.hasOwn(texts, key) ? texts[key] : undefined;

/** A refusal in the visitor's language. The server's own message is English, and meant for hosts. */
export function explain(error: unknown, language = words): string {
  const { code, message = "", rule, reason = "", until } = error as Refusal;
  if (typeof code !== "string") return message;
  if (rule === "slow_seconds" && until) return language.slowUntil(timeOfDay(until));
  if (rule === "frozen") return language.frozen;
  if (rule === "email_domains") return language.signInFailures.domain;
  const ours =
    lookUp({ ...language.chatRules, ...language.placeRules }, rule) ??
    lookUp(language.errors, code);
  if (!ours) return language.errors.unavailable;
  if (code !== "banned" && code !== "muted") return ours;
  const action = code === "banned" ? "ban" : "mute";
  return `${ours} ${explainSanction({ action, reason, until }, language)}`;
}

/** The same for a name that was refused. */
export function explainName(error: PlazaError): string {
  if (error.rule === "blocked_words") return words.errors.blocked_name;
  return error.code === "bad_message" ? words.errors.bad_name : explain(error);
}

/** The same for a change to a room, where "You are muted" alone would seem beside the point. */
export function explainToBuilder(error: PlazaError): string {
  const { code, reason = "", until } = error;
  if (code !== "muted") return explain(error);
  return `${words.mutedOwner} ${explainSanction({ action: "mute", reason, until })}`;
}

export function explainSignInFailure(failure: string, language = words): string {
  return lookUp(language.signInFailures, failure) ?? language.signInFailures.misconfigured;
}

/** Rounded up to a second, so that a try at the time that is shown isn't too early. */
function timeOfDay(time: number): string {
  return new Date(Math.ceil(time / 1000) * 1000).toLocaleTimeString();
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
