import { lit, palette } from "./colour.ts";
import { ellipse, haze, line, outline, type Point, path, polygon, transformed } from "./svg.ts";

export type Span = readonly [from: number, to: number];
/** x and y in tiles, z in pixels above the ground. */
export type Place = readonly [x: number, y: number, z: number];

/** The span of this half-width about zero. */
export const within = (half: number): Span => [-half, half];

/** Draws solids as one kind of map shows them. Later ones cover earlier ones. */
export class View {
  constructor(
    private readonly alongX: Point,
    private readonly alongY: Point,
    private readonly rise: number,
  ) {}

  at(x: number, y: number, z = 0): Point {
    const { alongX, alongY } = this;
    return [x * alongX[0] + y * alongY[0], x * alongX[1] + y * alongY[1] - z * this.rise];
  }

  face(corners: readonly Place[], colour: string): string {
    return polygon(
      corners.map((corner) => this.at(...corner)),
      colour,
      outline(colour, 0.7),
    );
  }

  rod(places: readonly Place[], colour: string, width: number): string {
    return line(
      places.map((place) => this.at(...place)),
      colour,
      width,
    );
  }

  box([x0, x1]: Span, [y0, y1]: Span, [z0, z1]: Span, colour: string): string {
    return [
      this.face(
        [
          [x1, y0, z0],
          [x1, y1, z0],
          [x1, y1, z1],
          [x1, y0, z1],
        ],
        lit(colour, -0.27),
      ),
      this.face(
        [
          [x0, y1, z0],
          [x1, y1, z0],
          [x1, y1, z1],
          [x0, y1, z1],
        ],
        lit(colour, -0.06),
      ),
      this.face(
        [
          [x0, y0, z1],
          [x1, y0, z1],
          [x1, y1, z1],
          [x0, y1, z1],
        ],
        lit(colour, 0.14),
      ),
      this.rod(
        [
          [x0, y1, z1],
          [x1, y1, z1],
          [x1, y0, z1],
        ],
        lit(colour, 0.35),
        0.9,
      ),
    ].join("");
  }

  disc(centre: Place, radius: number, colour: string): string {
    return ellipse(this.at(...centre), ...this.#radii(radius), colour);
  }

  /** An upright cylinder, or with `topRadius` a cut cone. */
  drum([x, y]: Point, radius: number, [z0, z1]: Span, colour: string, topRadius = radius): string {
    const [[cx, low], [, high]] = [this.at(x, y, z0), this.at(x, y, z1)];
    const [[rx, ry], [topRx]] = [this.#radii(radius), this.#radii(topRadius)];
    const sideFrom = (share: number, light: number) =>
      path(
        `M${cx + share * topRx} ${high}L${cx + share * rx} ${low + ry * Math.sqrt(1 - share ** 2)}` +
          `A${rx} ${ry} 0 0 0 ${cx + rx} ${low}L${cx + topRx} ${high}Z`,
        lit(colour, light),
      );
    return (
      sideFrom(-1, -0.04) +
      sideFrom(-0.1, -0.13) +
      sideFrom(0.55, -0.25) +
      this.disc([x, y, z1], topRadius, lit(colour, 0.16))
    );
  }

  /** The soft shadow of a thing of this radius that stands on the origin. */
  shadow(radius: number): string {
    const [rx, ry] = this.#radii(radius * 1.25);
    return haze([rx * 0.16, 1], rx, ry, palette.shade, 0.3);
  }

  /** Lays a flat picture, measured in tiles, level at height `z`. */
  level(z: number, ...content: string[]): string {
    return transformed(`matrix(${this.alongX} ${this.alongY} ${this.at(0, 0, z)})`, ...content);
  }

  /** Hangs a picture, 64 units to a tile with up negative, on a wall that faces +y. */
  leftWall(origin: Place, ...content: string[]): string {
    const [x, y] = this.alongX;
    return this.#wall([x / 64, y / 64], origin, content);
  }

  /** The same on a wall that faces +x. */
  rightWall(origin: Place, ...content: string[]): string {
    const [x, y] = this.alongY;
    return this.#wall([-x / 64, -y / 64], origin, content);
  }

  #wall(across: Point, origin: Place, content: string[]): string {
    return transformed(`matrix(${across} 0 ${this.rise} ${this.at(...origin)})`, ...content);
  }

  #radii(radius: number): Point {
    const { alongX, alongY } = this;
    return [radius * Math.hypot(alongX[0], alongY[0]), radius * Math.hypot(alongX[1], alongY[1])];
  }
}

export const tile = { width: 128, height: 64 } as const;
export const topDownTileWidth = 72;

export const iso = new View(
  [tile.width / 2, tile.height / 2],
  [-tile.width / 2, tile.height / 2],
  1,
);
export const topDown = new View([topDownTileWidth, 0], [0, topDownTileWidth], 0.7);
