import { lit, palette } from "../draw/colour.ts";
import { curve, moved, outline, rect } from "../draw/svg.ts";

/** The letters that the town's signs need, 10 wide and 14 high. No font has to be installed. */
const letters: Record<string, string> = {
  A: "M0 14L5 0l5 14M2 10h6",
  C: "M10 2A6 7 0 1 0 10 12",
  É: "M9 0H1v14h8M1 7h6M4 -3.5l3-1.5",
  F: "M9 0H1v14M1 7h6",
  K: "M1 0v14M9 0L1 8M4 6l6 8",
  L: "M1 0v14h8",
  P: "M1 14V0h4a4 4 0 0 1 0 8H1",
  R: "M1 14V0h4a4 4 0 0 1 0 8H1M5 8l5 6",
  Z: "M1 0h8L1 14h8",
};

/** A painted board, centred on the origin. */
export function signboard(word: string, colour: string): string {
  const [advance, width] = [16, word.length * 16 + 18];
  const painted = [...word].map((letter, index) => {
    const strokes = letters[letter];
    if (!strokes) throw new RangeError(`no strokes for the letter ${letter}`);
    return moved([12 - width / 2 + index * advance, -6], curve(strokes, palette.cream, 2.8));
  });
  return (
    rect(-width / 2 + 2, -13, width, 30, lit(colour, -0.5), { rx: 7 }) +
    rect(-width / 2, -15, width, 30, colour, { rx: 7, ...outline(palette.gold, 2) }) +
    painted.join("")
  );
}
