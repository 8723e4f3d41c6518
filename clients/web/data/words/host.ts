// The words of host.js, which most visitors never download.

import type { PlazaError } from "@plaza/sdk";
import { explainToBuilder, words } from "../words.ts";
import { type HostWords, hostEn } from "./host_en.ts";
import { hostZh } from "./host_zh.ts";

const translations: Record<string, HostWords> = { "zh-Hans": hostZh };

export const hostWords = translations[words.language] ?? hostEn;

/** Throws a refusal again, in these words if they have its rule or its code. */
export function reworded(byCode: Record<string, string>) {
  return (error: PlazaError): never => {
    if (error.code === "muted") throw new Error(explainToBuilder(error));
    const texts: Record<string, string> = { blocked_words: hostWords.blockedWord, ...byCode };
    const text = texts[error.rule ?? ""] ?? texts[error.code];
    throw text ? new Error(text) : error;
  };
}
