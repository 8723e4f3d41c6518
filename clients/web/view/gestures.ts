import type { Gesture } from "@plaza/sdk";

export const gestureSigns: Record<Gesture, string> = {
  wave: "👋",
  laugh: "😄",
  heart: "❤️",
  clap: "👏",
  think: "🤔",
  dance: "🎵",
};

export const gestures = Object.keys(gestureSigns) as Gesture[];
