import { type Box, grow, overlaps } from "./geometry.ts";

const gapPx = 3;
/** Any higher, and no one could tell whose it is. */
const mostLiftPx = 180;

/**
 * How far to lift each speech bubble, so that it covers none before it and no obstacle. One that
 * finds no place stays where it is.
 */
export function liftsOf(bubbles: Box[], obstacles: Box[]): number[] {
  const taken = [...obstacles];
  return bubbles.map((bubble) => {
    const place = { ...bubble };
    const inTheWay = () => taken.find((other) => overlaps(grow(place, gapPx / 2), other));
    for (let other = inTheWay(); other; other = inTheWay()) {
      place.y = other.y - gapPx - place.height;
    }
    if (bubble.y - place.y > mostLiftPx) return 0;
    taken.push(place);
    return bubble.y - place.y;
  });
}
