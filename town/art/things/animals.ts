/** Each is drawn for one of the four frames of its animation. */

import { lit, palette } from "../draw/colour.ts";
import { nth } from "../draw/random.ts";
import {
  circle,
  curve,
  ellipse,
  mirrored,
  moved,
  outline,
  path,
  polygon,
  repeat,
  scaled,
  transformed,
} from "../draw/svg.ts";
import { iso } from "../draw/view.ts";

const { amber, foam, gold, iron } = palette;

const swell = (frame: number) => nth([0, 0.5, 1, 0.5], frame);

function duck(bob: number, colour: string): string {
  return (
    ellipse([0, 1], 17 + bob * 2, 6 + bob, "none", outline(foam, 1.3)) +
    moved(
      [0, bob],
      path("M-12 -6q10-5 20-2l7-4q0 14-14 14t-13-8", colour),
      curve("M-2 -5q5 5 10-1", lit(colour, -0.2), 1.5),
      polygon(
        [
          [-13, -16],
          [-20, -13],
          [-13, -11],
        ],
        amber,
      ),
      circle([-9, -14], 5.6, colour),
      circle([-11, -15], 1, iron),
    )
  );
}

export function ducks(frame: number): string {
  const duckling = (index: number) =>
    moved([10 + index * 18, 4 + index * 7], scaled(0.5, duck(swell(frame + index + 1), gold)));
  return moved([-18, -4], duck(swell(frame), "#ffffff")) + repeat(2, duckling);
}

export function sleepingCat(frame: number): string {
  const stripes = curve("M4 -22v6M11 -21l-1 6M17 -17l-3 4", lit(amber, -0.25), 2);
  return [
    iso.shadow(0.26),
    moved([0, -swell(frame)], ellipse([4, -10], 19, 13, amber), stripes),
    curve("M21 -5q0 9-22 8", lit(amber, -0.18), 6),
    path("M-23 -8l-1-15l8 5h6l7-6l1 15q-2 8-11 8t-10-7", lit(amber, 0.2)),
    curve("M-19 -9q2 2 4 0M-10 -9q2 2 4 0M-13 -5h1", iron, 1.1),
  ].join("");
}

export function sheep(frame: number, facesRight = false): string {
  const fleece = (shift: number, colour: string) =>
    ellipse([-shift, -27 - shift], 20, 12, colour) +
    repeat(9, (index) =>
      circle(
        [Math.cos(index * 0.7) * 18 - shift, Math.sin(index * 0.7) * 10 - 27 - shift],
        9 - shift,
        colour,
      ),
    );
  const head =
    ellipse([0, 0], 7.5, 10, "#5a4c55") +
    curve("M-6 -6l-6 2M6 -6l6 2", "#5a4c55", 4) +
    circle([0, -10], 6, "#ffffff");
  const animal = [
    curve("M-12 -14V2M-5 -14V-2M9 -14V2M16 -14V-2", "#5a4c55", 4),
    fleece(0, "#ddd3d4"),
    fleece(2, "#fffaf0"),
    moved(
      [-25, -18 + swell(frame) * 1.5],
      head,
      circle([-3, -1], 1.2, "#ffffff"),
      circle([3, -1], 1.2, "#ffffff"),
    ),
  ];
  return iso.shadow(0.32) + (facesRight ? mirrored(...animal) : animal.join(""));
}

export function butterflies(frame: number): string {
  const one = (colour: string, beat: number) => {
    const wing = path("M0 0q9-13 10-3q0 4-4 4q4 7-2 6z", colour);
    return moved(
      [0, -3 * swell(beat)],
      transformed(`scale(${1 - 0.65 * swell(beat)} 1)`, wing, mirrored(wing)),
      curve("M0 -3v7", iron, 1.4),
    );
  };
  return moved([-14, -44], one("#ffffff", frame)) + moved([16, -62], one(gold, frame + 1));
}
