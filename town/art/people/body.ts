import { palette } from "../draw/colour.ts";
import {
  circle,
  clipped,
  curve,
  ellipse,
  haze,
  line,
  moved,
  outline,
  type Point,
  path,
} from "../draw/svg.ts";
import { type Figure, grey, type Joint, type Limb, type Part } from "./pose.ts";

export const tops = ["shirt", "hoodie", "dress"] as const;
export type Top = (typeof tops)[number];

const edge = outline(grey.line, 1.3);

function tube(points: Point[], width: number): string {
  return (
    line(points, grey.line, width + 2.4) +
    line(points, grey.shade, width) +
    moved([-width * 0.13, -0.4], line(points, grey.base, width * 0.68))
  );
}

function legParts(figure: Figure, leg: Limb): Part[] {
  const [side, forward, up] = leg[2];
  const order = -50 + figure.depth([side * 3, forward * 0.5, 0]);
  const shoe = [figure.at([side, forward - 1, up - 2]), figure.at([side, forward + 5, up - 2])];
  const sole = moved([0, 1.4], line(shoe, "#3d2f3a", 10) + line(shoe, palette.cream, 8));
  const cuff: Joint = [side, forward, up + 4];
  return [
    { layer: "details", order, picture: sole + line(shoe, "#5b4144", 8.4) },
    {
      layer: "trousers",
      order: order + 0.01,
      picture: tube(
        [leg[0], leg[1], cuff].map((joint) => figure.at(joint)),
        9,
      ),
    },
  ];
}

function armParts(figure: Figure, arm: Limb, top: Top): Part[] {
  const order = figure.depth(arm[0]) + 1;
  const [shoulder, elbow, hand] = [figure.at(arm[0]), figure.at(arm[1]), figure.at(arm[2])];
  const partWay = (from: Point, to: Point): Point => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const sleeve =
    top === "hoodie"
      ? [shoulder, elbow, partWay(elbow, hand)]
      : [shoulder, partWay(shoulder, elbow)];
  // The skin is the same under every top, so it starts where the shortest sleeve hides it.
  const skin =
    tube([partWay(shoulder, elbow), elbow, hand], 5.4) + circle(hand, 4.1, grey.base, edge);
  return [
    { layer: "skin", order, picture: skin },
    { layer: "top", order: order + 0.01, picture: tube(sleeve, 7.6) },
  ];
}

function trimming(figure: Figure, top: Top): string {
  const front = Math.sin(figure.turn) * 9;
  const facesViewer = Math.cos(figure.turn) > 0.1;
  if (top === "shirt") return curve("M-15 -13q15 7 30 0M-15 -6q15 7 30 0", grey.shade, 3);
  if (top === "dress") return curve("M-15 -10q15 7 30 0", grey.line, 3);
  if (!facesViewer) return ellipse([-front, -21], 11, 9, grey.light, edge);
  return moved([front, 0], curve("M-3 -21v8M3 -21v8M-6 0l2-6h8l2 6z", grey.line, 1.1));
}

function trunk(figure: Figure, top: Top): Part {
  const { hips, sway, seated } = figure.pose;
  const chest = Math.hypot(12.5 * Math.cos(figure.turn), 10 * Math.sin(figure.turn));
  const flared = top === "dress" && !seated;
  const [hem, drop, swing] = flared ? [chest + 6, 8, sway * 1.5] : [chest + 0.8, 0, 0];
  const shape =
    `M${-chest} -18Q${-chest} -27 0 -27T${chest} -18V-10L${hem + swing} ${drop}` +
    `Q0 ${drop + 9} ${swing - hem} ${drop}L${-chest} -10Z`;
  const cloth = clipped(
    path(shape, grey.base),
    ellipse([-5, -3], chest + 2, 21, grey.base),
    trimming(figure, top),
  );
  return {
    layer: "top",
    order: 0,
    picture: moved([0, -hips], path(shape, grey.shade), cloth, path(shape, "none", edge)),
  };
}

/** Everything below the neck, and the shadow on the ground. */
export function bodyParts(figure: Figure, top: Top): Part[] {
  const { legs, arms, seated } = figure.pose;
  const shadow = seated ? "" : haze([2, 0], 25, 12, palette.shade, 0.34);
  return [
    { layer: "details", order: -200, picture: shadow },
    ...legs.flatMap((leg) => legParts(figure, leg)),
    trunk(figure, top),
    ...arms.flatMap((arm) => armParts(figure, arm, top)),
  ];
}
