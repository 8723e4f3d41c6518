// Draws a grid and a moment of a search on it. All coordinates here are in tiles.

import { equalRuns, GROUND, type Grid } from "../data/grid.ts";
import { isCoarse, type Node, type Replay } from "../data/replay.ts";
import type { Tile } from "../trace.generated.ts";
import { COLOURS, terrainColour } from "./colours.ts";

/** The least size of a tile, in CSS pixels, at which each detail helps more than it clutters. */
const SHOWN_FROM = { gridLines: 9, links: 12, f: 26, gAndH: 42 };

export interface Picture {
  readonly grid: Grid;
  readonly replay: Replay | undefined;
  readonly clusterSize: number | undefined;
  readonly inspected: Tile | undefined;
}

type Context = CanvasRenderingContext2D;
type Point = readonly [number, number];

export function paint(canvas: HTMLCanvasElement, cssWidth: number, picture: Picture): void {
  const { grid, replay, clusterSize, inspected } = picture;
  // Whole device pixels a tile keep its edges sharp; the browser scales the small remainder.
  const scale = Math.max(2, Math.ceil((cssWidth * devicePixelRatio) / grid.width));
  canvas.width = grid.width * scale;
  canvas.height = grid.height * scale;
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(scale, scale);

  const painter = new Painter(context, grid, cssWidth / grid.width);
  painter.terrain();
  if (replay) painter.lists(replay);
  if (clusterSize) painter.clusters(clusterSize, replay?.pastCoarse ? replay.run.corridor : []);
  if (replay) painter.paths(replay);
  if (replay) painter.numbers(replay);
  if (inspected) painter.inspection(inspected, replay);
}

class Painter {
  /** One CSS pixel. */
  private readonly pixel: number;

  constructor(
    private readonly context: Context,
    private readonly grid: Grid,
    private readonly tilePixels: number,
  ) {
    this.pixel = 1 / tilePixels;
    context.lineCap = context.lineJoin = "round";
  }

  terrain(): void {
    const { context, grid } = this;
    context.fillStyle = COLOURS.ground;
    context.fillRect(0, 0, grid.width, grid.height);
    for (let y = 0; y < grid.height; y++) {
      for (const run of equalRuns(grid.factors.subarray(y * grid.width, (y + 1) * grid.width))) {
        if (run.value === GROUND) continue;
        context.fillStyle = terrainColour(run.value);
        context.fillRect(run.start, y, run.length, 1);
      }
    }
    if (this.tilePixels >= SHOWN_FROM.gridLines) this.lines(this.lattice(1), COLOURS.gridLine, 1);
  }

  clusters(size: number, corridor: readonly Tile[]): void {
    this.context.fillStyle = `${COLOURS.cluster}1f`;
    for (const [x, y] of corridor) this.context.fillRect(x, y, size, size);
    this.lines(this.lattice(size), `${COLOURS.cluster}99`, 1.25);
  }

  lists(replay: Replay): void {
    const nodes = [...replay.nodes.values()];
    if (replay.phase?.kind === "steps") {
      for (const node of nodes) this.square(node);
      if (this.tilePixels >= SHOWN_FROM.links && this.tilePixels < SHOWN_FROM.f) {
        this.lines(
          nodes.map((node) => [node.parent, node.tile]),
          COLOURS.link,
          1,
        );
      }
    } else {
      this.lines(
        nodes.map((node) => route(node, replay)),
        COLOURS.link,
        1.25,
      );
      for (const node of nodes) this.point(node, isCoarse(replay.phase));
    }
  }

  paths(replay: Replay): void {
    const { run, current } = replay;
    const width = Math.min(Math.max(this.tilePixels * 0.22, 2.25), 4);
    if (replay.pastCoarse) this.lines([run.coarse_path], COLOURS.cluster, width * 0.8, true);
    if (replay.finished) {
      this.lines([run.path], "#ffffffcc", width + 2);
      this.lines([run.path], COLOURS.path, width);
    } else if (current) {
      this.lines(wayBack(replay, current.tile), COLOURS.path, width * 0.6);
      this.frame(current.tile, COLOURS.path);
    }
  }

  numbers(replay: Replay): void {
    if (this.tilePixels < SHOWN_FROM.f || replay.phase?.kind !== "steps") return;
    const { context } = this;
    const all = this.tilePixels >= SHOWN_FROM.gAndH;
    const write = (value: number, x: number, y: number) =>
      context.fillText(
        value.toFixed(value < 99.95 ? 1 : 0),
        x * this.tilePixels,
        y * this.tilePixels,
      );
    // Browsers won't shape a font that is a fraction of a unit high.
    context.save();
    context.scale(this.pixel, this.pixel);
    context.fillStyle = COLOURS.ink;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.font = `600 ${this.tilePixels * (all ? 0.29 : 0.35)}px system-ui, sans-serif`;
    for (const { tile, g, h } of replay.nodes.values()) {
      write(g + h, tile[0] + 0.5, tile[1] + (all ? 0.36 : 0.53));
    }
    context.font = `${this.tilePixels * 0.18}px system-ui, sans-serif`;
    for (const { tile, g, h } of all ? replay.nodes.values() : []) {
      write(g, tile[0] + 0.28, tile[1] + 0.76);
      write(h, tile[0] + 0.72, tile[1] + 0.76);
    }
    context.restore();
  }

  inspection(tile: Tile, replay: Replay | undefined): void {
    if (replay) this.lines(wayBack(replay, tile), COLOURS.ink, 1.5);
    this.frame(tile, COLOURS.ink);
  }

  private square({ tile: [x, y], closed }: Node): void {
    const inset = this.tilePixels >= SHOWN_FROM.gridLines ? Math.max(this.pixel, 0.06) : 0;
    this.context.fillStyle = closed ? COLOURS.closed : COLOURS.open;
    this.context.fillRect(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset);
  }

  /** A disc for a gate between clusters, a diamond for a jump point. */
  private point({ tile: [x, y], closed }: Node, gate: boolean): void {
    const { context } = this;
    const radius = gate ? Math.max(0.32, 2.5 * this.pixel) : Math.max(0.48, 3.5 * this.pixel);
    const corners = gate ? 16 : 4;
    context.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const angle = (corner / corners) * 2 * Math.PI;
      context.lineTo(x + 0.5 + radius * Math.cos(angle), y + 0.5 + radius * Math.sin(angle));
    }
    context.fillStyle = !closed ? COLOURS.open : gate ? COLOURS.cluster : COLOURS.jumpPoint;
    context.fill();
  }

  private frame([x, y]: Tile, colour: string): void {
    const margin = Math.max(0, 4 * this.pixel - 0.5);
    this.context.strokeStyle = colour;
    this.context.lineWidth = 2 * this.pixel;
    this.context.strokeRect(x - margin, y - margin, 1 + 2 * margin, 1 + 2 * margin);
  }

  /** Strokes lines through the centres of tiles. */
  private lines(lines: (readonly Point[])[], colour: string, pixels: number, dashed = false): void {
    const { context } = this;
    context.beginPath();
    for (const line of lines) {
      for (const [index, [x, y]] of line.entries()) {
        if (index === 0) context.moveTo(x + 0.5, y + 0.5);
        else context.lineTo(x + 0.5, y + 0.5);
      }
    }
    context.strokeStyle = colour;
    context.lineWidth = pixels * this.pixel;
    context.setLineDash(dashed ? [5 * this.pixel, 6 * this.pixel] : []);
    context.stroke();
    context.setLineDash([]);
  }

  /** The borders between squares of that many tiles. */
  private lattice(pitch: number): Point[][] {
    const { width, height } = this.grid;
    const borders: Point[][] = [];
    for (let x = pitch - 0.5; x < width - 1; x += pitch)
      borders.push([
        [x, -1],
        [x, height],
      ]);
    for (let y = pitch - 0.5; y < height - 1; y += pitch)
      borders.push([
        [-1, y],
        [width, y],
      ]);
    return borders;
  }
}

/** From a node's parent to it. A jump goes diagonally first, then straight. */
function route({ parent, tile }: Node, replay: Replay): Point[] {
  if (replay.phase?.kind !== "jumps") return [parent, tile];
  const [dx, dy] = [tile[0] - parent[0], tile[1] - parent[1]];
  const diagonal = Math.min(Math.abs(dx), Math.abs(dy));
  return [
    parent,
    [parent[0] + Math.sign(dx) * diagonal, parent[1] + Math.sign(dy) * diagonal],
    tile,
  ];
}

const wayBack = (replay: Replay, tile: Tile): Point[][] =>
  replay.wayBack(tile).map((node) => route(node, replay));
