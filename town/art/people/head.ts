import {
  circle,
  clipped,
  curve,
  ellipse,
  faded,
  line,
  moved,
  outline,
  type Point,
  polygon,
  range,
} from "../draw/svg.ts";
import { type Figure, grey, type Part } from "./pose.ts";

export const hairStyles = ["short", "bob", "long", "bun", "curls", "cap"] as const;
export type HairStyle = (typeof hairStyles)[number];

const skull = 20;
const ink = "#35283a";
const edge = outline(grey.line, 1.3);
const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** A point on the head, by degrees round from the nose and up from the ears. */
function onHead(figure: Figure, round: number, up: number, radius = skull) {
  const [angle, ring] = [radians(round) + figure.turn, radius * Math.cos(radians(up))];
  const facing = Math.cos(angle);
  const at: Point = [ring * Math.sin(angle), facing * ring * 0.16 - radius * Math.sin(radians(up))];
  return { at, facing };
}

function face(figure: Figure, glasses: boolean): string {
  const features = [-1, 1].map((side) => {
    const { at, facing } = onHead(figure, side * 25, -4);
    if (facing < 0.2) return "";
    const cheek = onHead(figure, side * 42, -22);
    const narrow = 0.6 + 0.4 * facing;
    return [
      cheek.facing > 0.2
        ? faded(0.38, ellipse(cheek.at, 3.6 * cheek.facing + 0.5, 2.3, "#f2606a"))
        : "",
      ellipse(at, 2.4 * narrow, 3.3, ink),
      circle([at[0] - 0.6, at[1] - 1.3], 0.95, "#ffffff"),
      glasses
        ? ellipse(at, 6.2 * narrow, 5.6, "#ffffff", { "fill-opacity": 0.25, ...outline(ink, 1.3) })
        : "",
    ].join("");
  });
  const smile = range(5).map((step) =>
    onHead(figure, (step - 2) * 5.5, -33 + 1.5 * (step - 2) ** 2),
  );
  const seen = smile.filter(({ facing }) => facing > 0.05).map(({ at }) => at);
  return features.join("") + line(seen, "#7a3340", 1.4);
}

/** How many degrees above the ears the hair ends, at `round` degrees from the nose. */
function hairline(style: HairStyle, round: number): number {
  const away = Math.abs(round);
  const hangs = style === "bob" || style === "long";
  const fringe = {
    short: 27 + round * 0.16 + Math.abs(((round + 360) % 24) - 12) * 0.8,
    bob: 19 + Math.max(0, 14 - Math.abs(round - 18) * 2.5),
    long: 48 - Math.abs(round + 14) * 0.62,
    bun: 44 - away * 0.5,
    curls: 34,
    cap: 24,
  }[style];
  const [temple, nape] = hangs ? [52, -62] : [60, -46];
  const share = Math.min(1, Math.max(0, (away - temple) / (hangs ? 22 : 75)));
  return fringe * (1 - share) + nape * share;
}

function crown(figure: Figure, style: HairStyle): string {
  const radius = skull + 2;
  const turn = (figure.turn * 180) / Math.PI;
  const rim = range(61).map((step) => {
    const round = ((step * 3 - 90 - turn + 900) % 360) - 180;
    return { round, up: hairline(style, round) };
  });
  const meridian = (ends: typeof rim) =>
    ends.flatMap(({ round, up }) =>
      range(17).map((step) => ({ round, up: up + ((90 - up) * step) / 16 })),
    );
  const points = [...rim, ...meridian(rim.slice(-1)), ...meridian(rim.slice(0, 1)).reverse()].map(
    ({ round, up }) => onHead(figure, round, up, radius).at,
  );
  const sheen = circle([-4, -6], 21, grey.base) + curve("M-15 -10Q-11 -17 -2 -18", grey.light, 3);
  const smooth =
    polygon(points, grey.shade) +
    clipped(polygon(points, grey.base), sheen) +
    polygon(points, "none", edge);
  if (style !== "curls") return smooth;
  const curls = points.filter((_, index) => index % (index < rim.length ? 7 : 4) === 0);
  return (
    curls.map((at) => circle(at, 6.2, grey.line)).join("") +
    polygon(points, grey.base) +
    curls
      .map((at) => circle(at, 5, grey.shade) + circle([at[0] - 1, at[1] - 1], 3.8, grey.base))
      .join("")
  );
}

/** What sticks out from the crown, and whether it is on the viewer's side of the head. */
function ornament(figure: Figure, style: HairStyle): { picture: string; near: boolean } {
  const back = -Math.sin(figure.turn);
  const fromBehind = Math.cos(figure.turn) < -0.1;
  switch (style) {
    case "bob":
    case "long": {
      const [x, length, half] =
        style === "bob"
          ? [back * 4, 19, 22 - Math.abs(back) * 3]
          : [back * 8, 33, 20 - Math.abs(back) * 6];
      const end = x + (style === "long" ? figure.pose.sway * 1.5 : 0);
      const shape = `M${x - half} -4L${end - half - 1} ${length - 8}q0 8 9 8H${end + half - 8}q9 0 9-8L${x + half} -4Z`;
      const strands = curve(`M${end - 7} ${length}v-8M${end + 6} ${length}v-10`, grey.line, 1);
      return {
        picture: curve(shape, grey.line, 1.3, { fill: grey.shade }) + strands,
        near: fromBehind,
      };
    }
    case "bun": {
      const { at } = onHead(figure, 180, 58, skull + 6);
      return {
        picture:
          circle(at, 9, grey.shade, edge) + circle([at[0] - 1.4, at[1] - 1.4], 6.4, grey.base),
        near: fromBehind,
      };
    }
    case "cap": {
      const peak = ellipse(
        [-back * 17, -8 + Math.cos(figure.turn) * 2],
        17 - Math.abs(back) * 3,
        4.6,
        grey.light,
        edge,
      );
      return { picture: circle([0, -22], 2.6, grey.shade, edge) + peak, near: !fromBehind };
    }
    default:
      return { picture: "", near: false };
  }
}

export function headParts(figure: Figure, style: HairStyle, glasses: boolean): Part[] {
  const ears = [-90, 90].map((round) =>
    circle(onHead(figure, round, -12).at, 3.6, grey.base, edge),
  );
  const ball =
    circle([0, 0], skull, grey.shade, edge) +
    clipped(circle([0, 0], skull - 0.6, grey.base), circle([-2, -2.5], skull, grey.light));
  const { picture, near } = ornament(figure, style);
  const hangs = style === "bob" || style === "long";
  const parts: Part[] = [
    { layer: "skin", order: 50, picture: ears.join("") + ball },
    { layer: "details", order: 51, picture: face(figure, glasses) },
    { layer: "hair", order: 60, picture: crown(figure, style) },
    { layer: "hair", order: near ? (hangs ? 55 : 65) : -100, picture },
  ];
  return parts.map((part) => ({ ...part, picture: moved(figure.head, part.picture) }));
}
