/** The few SVG elements that all the art is made of. Pictures are plain strings of markup. */

export type Point = readonly [x: number, y: number];
export type Attributes = Readonly<Record<string, string | number>>;

/** Rounding keeps the pictures the same wherever `Math.sin` differs in its last digit. */
const rounded = (value: number) => Math.round(value * 1000) / 1000;

export function element(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value) : value}"`,
  );
  return `<${name}${written.join("")}>${content}</${name}>`;
}

const listed = (points: readonly Point[]) =>
  points.map(([x, y]) => `${rounded(x)},${rounded(y)}`).join(" ");

export const outline = (stroke: string, width = 1): Attributes => ({
  stroke,
  "stroke-width": width,
  "stroke-linejoin": "round",
  "stroke-linecap": "round",
});

export const polygon = (points: readonly Point[], fill: string, more: Attributes = {}) =>
  element("polygon", { points: listed(points), fill, ...more });

export const line = (points: readonly Point[], colour: string, width = 1, more: Attributes = {}) =>
  element("polyline", { points: listed(points), fill: "none", ...outline(colour, width), ...more });

export const path = (d: string, fill: string, more: Attributes = {}) =>
  element("path", { d, fill, ...more });

export const curve = (d: string, colour: string, width = 1, more: Attributes = {}) =>
  path(d, "none", { ...outline(colour, width), ...more });

export const ellipse = (
  [cx, cy]: Point,
  rx: number,
  ry: number,
  fill: string,
  more: Attributes = {},
) => element("ellipse", { cx, cy, rx, ry, fill, ...more });

export const circle = (centre: Point, radius: number, fill: string, more: Attributes = {}) =>
  ellipse(centre, radius, radius, fill, more);

export const rect = (
  x: number,
  y: number,
  width: number,
  height: number,
  fill: string,
  more: Attributes = {},
) => element("rect", { x, y, width, height, fill, ...more });

export const transformed = (transform: string, ...content: string[]) =>
  element("g", { transform }, content.join(""));

export const moved = ([x, y]: Point, ...content: string[]) =>
  transformed(`translate(${rounded(x)} ${rounded(y)})`, ...content);

export const scaled = (factor: number, ...content: string[]) =>
  transformed(`scale(${factor})`, ...content);

/** Swaps the map's x and y axes. */
export const mirrored = (...content: string[]) => transformed("scale(-1 1)", ...content);

export const faded = (opacity: number, ...content: string[]) =>
  element("g", { opacity }, content.join(""));

let definitions = 0;

/** Shows `content` only inside `shapes`, which may not hold groups. */
export function clipped(shapes: string, ...content: string[]): string {
  const id = `clip${definitions++}`;
  return (
    element("clipPath", { id }, shapes) +
    element("g", { "clip-path": `url(#${id})` }, content.join(""))
  );
}

export function blurred(radius: number, ...content: string[]): string {
  const id = `blur${definitions++}`;
  const region = { x: -0.4, y: -0.4, width: 1.8, height: 1.8 };
  const blur = element("feGaussianBlur", { stdDeviation: radius });
  return (
    element("filter", { id, ...region, "color-interpolation-filters": "sRGB" }, blur) +
    element("g", { filter: `url(#${id})` }, content.join(""))
  );
}

/** Leaves out whatever can be seen through. */
export function opaqueParts(...content: string[]): string {
  const id = `opaque${definitions++}`;
  const threshold = element("feFuncA", { type: "linear", slope: 20, intercept: -19 });
  return (
    element(
      "filter",
      { id, "color-interpolation-filters": "sRGB" },
      element("feComponentTransfer", {}, threshold),
    ) + element("g", { filter: `url(#${id})` }, content.join(""))
  );
}

/** An ellipse that fades out towards its rim: a soft shadow, or the glow of a lamp. */
export function haze(
  centre: Point,
  rx: number,
  ry: number,
  colour: string,
  opacity: number,
): string {
  const id = `haze${definitions++}`;
  const stop = (offset: number, share: number) =>
    element("stop", { offset, "stop-color": colour, "stop-opacity": opacity * share });
  return (
    element("radialGradient", { id }, stop(0, 1) + stop(0.55, 0.8) + stop(0.85, 0.2) + stop(1, 0)) +
    ellipse(centre, rx, ry, `url(#${id})`)
  );
}

/** Draws `count` things; each is told its number. */
export const repeat = (count: number, draw: (index: number) => string) =>
  range(count).map(draw).join("");

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

export const svgDocument = (width: number, height: number, content: string) =>
  element(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}` },
    content,
  );
