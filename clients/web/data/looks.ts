import avatars from "../public/art/avatars.json";
import type { Box } from "./geometry.ts";

export { avatars };

/** Where the frames are in each of the avatars' sheets. */
export function avatarFrames(): Box[] {
  const { frame, directions, poses } = avatars;
  const columns = Object.values(poses).flat();
  return directions.flatMap((_, row) =>
    columns.map((column) => ({ ...frame, x: column * frame.width, y: row * frame.height })),
  );
}

/** For each layer of an avatar, which of its sheets and which of its tints. */
export type Outfit = { sheet: number; tint: number }[];

const pattern = new RegExp(`^[0-9a-z]{2}(-[0-9a-z]{2}){${avatars.layers.length - 1}}$`);

export function lookOf(outfit: Outfit): string {
  return outfit.map(({ sheet, tint }) => sheet.toString(36) + tint.toString(36)).join("-");
}

/** A look of another client's making, or none, gives an outfit that depends on the player's id. */
export function outfitOf(look = "", player = 0): Outfit {
  const parts = pattern.test(look) ? look.split("-") : undefined;
  return avatars.layers.map(({ sheets, tints }, layer) => {
    const digit = (place: number) => Number.parseInt(parts?.[layer]?.[place] ?? "", 36);
    const [sheet, tint] = parts
      ? [digit(0), digit(1)]
      : [player + (player >> 2), player * 7 + layer];
    return { sheet: sheet % sheets.length, tint: tint % tints.length };
  });
}

export function randomLook(): string {
  const pick = ({ length }: unknown[]) => Math.floor(Math.random() * length);
  return lookOf(avatars.layers.map((l) => ({ sheet: pick(l.sheets), tint: pick(l.tints) })));
}

/** The files and colours to stack, bottom first. */
export function layersOf(outfit: Outfit): { file: string; colour: string }[] {
  return avatars.layers.map(({ sheets, tints }, layer) => ({
    file: sheets[outfit[layer]?.sheet ?? 0] ?? "",
    colour: tints[outfit[layer]?.tint ?? 0] ?? "#ffffff",
  }));
}
