import { mix, palette } from "../draw/colour.ts";
import { Random } from "../draw/random.ts";
import { ellipse, type Point, repeat } from "../draw/svg.ts";
import { iso, type Span } from "../draw/view.ts";
import { leafy } from "./plants.ts";

/** A clipped hedge that runs on towards the east and south, where another one stands there. */
export function hedge(east: boolean, south: boolean): string {
  const random = new Random(`hedge${east}${south}`);
  const [half, height, green] = [0.3, 34, mix(palette.leaf, palette.pine, 0.4)];
  const block = ([x0, x1]: Span, [y0, y1]: Span) => {
    const leaves = (count: number, light: number, place: () => Point) =>
      repeat(count, () => ellipse(place(), 4.2, 3, leafy(green, light + random.around(0.1))));
    const [x, y, z] = [
      () => random.between(x0, x1),
      () => random.between(y0, y1),
      () => random.between(2, height),
    ];
    return [
      iso.face(
        [
          [x1, y0, 0],
          [x1, y1, 0],
          [x1, y1, height],
          [x1, y0, height],
        ],
        leafy(green, -0.34),
      ),
      iso.face(
        [
          [x0, y1, 0],
          [x1, y1, 0],
          [x1, y1, height],
          [x0, y1, height],
        ],
        leafy(green, -0.1),
      ),
      iso.face(
        [
          [x0, y0, height],
          [x1, y0, height],
          [x1, y1, height],
          [x0, y1, height],
        ],
        leafy(green, 0.22),
      ),
      leaves(30, -0.34, () => iso.at(x1, y(), z())),
      leaves(30, -0.1, () => iso.at(x(), y1, z())),
      leaves(44, 0.22, () => iso.at(x(), y(), height)),
    ].join("");
  };
  const [middle, onward]: [Span, Span] = [
    [-half, half],
    [half, 1 - half],
  ];
  return (
    block(middle, middle) +
    (east ? block(onward, middle) : "") +
    (south ? block(middle, onward) : "")
  );
}
