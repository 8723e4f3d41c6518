/** One palette and one light for everything: warm sun from the left, violet shade to the right. */

export const palette = {
  sun: "#fff6d8",
  shade: "#33264d",
  grass: "#93c263",
  leaf: "#5fa552",
  pine: "#37805c",
  blossom: "#f4a9bd",
  amber: "#eba443",
  earth: "#966b49",
  sand: "#e9cf9a",
  water: "#58b9d0",
  foam: "#eafcff",
  stone: "#dccfb8",
  wood: "#c48a52",
  darkWood: "#7f5238",
  iron: "#3b4a52",
  cream: "#fcf1da",
  terracotta: "#d4704a",
  red: "#d9534b",
  teal: "#35928c",
  blue: "#5585b8",
  plum: "#8f659f",
  gold: "#f6c655",
  glow: "#ffe49a",
} as const;

const channel = (colour: string, index: number) =>
  Number.parseInt(colour.slice(1 + 2 * index, 3 + 2 * index), 16);

export function mix(from: string, to: string, share: number): string {
  const blend = (index: number) => channel(from, index) * (1 - share) + channel(to, index) * share;
  return `#${[0, 1, 2].map((index) => Math.round(blend(index)).toString(16).padStart(2, "0")).join("")}`;
}

/** The colour in more sun (up to 1) or in more shade (down to -1). */
export const lit = (colour: string, light: number) =>
  light >= 0 ? mix(colour, palette.sun, light) : mix(colour, palette.shade, -light);
