import type { Phase, Run, Tile } from "../trace.generated.ts";
import { indexOf, type Size } from "./grid.ts";

/** What the search knows of a tile that it has opened. */
export interface Node {
  readonly tile: Tile;
  readonly parent: Tile;
  readonly g: number;
  readonly h: number;
  closed: boolean;
}

/**
 * The open and closed lists of a recorded run after some number of steps. It only applies the
 * server's events and decides nothing. A step is one expansion, with the tiles that it opens.
 */
export class Replay {
  readonly steps: number;
  step = 0;
  /** The nodes of the current phase, by tile index. */
  readonly nodes = new Map<number, Node>();
  /** The node that the latest step expanded. */
  current: Node | undefined;
  closedCount = 0;
  private phaseIndex = 0;
  private eventIndex = 0;

  constructor(
    readonly run: Run,
    private readonly size: Size,
  ) {
    this.steps = run.phases.flatMap((phase) => phase.events).filter((e) => e.length === 2).length;
    this.applyOpenings();
  }

  get phase(): Phase | undefined {
    return this.run.phases[this.phaseIndex];
  }

  get finished(): boolean {
    return this.step === this.steps;
  }

  get openCount(): number {
    return this.nodes.size - this.closedCount;
  }

  /** Whether a coarse search lies behind, so that its path is known. */
  get pastCoarse(): boolean {
    return this.finished || this.run.phases.slice(0, this.phaseIndex).some(isCoarse);
  }

  /** Moves to that step, or to the last if there are fewer. */
  seek(step: number): void {
    const target = Math.min(step, this.steps);
    if (target < this.step) {
      this.step = 0;
      this.enterPhase(0);
    }
    while (this.step < target) this.expandNext();
  }

  nodeAt(tile: Tile): Node | undefined {
    return this.nodes.get(indexOf(this.size, tile));
  }

  /** The cheapest way known to a tile, as nodes from it back to the start. */
  wayBack(tile: Tile): Node[] {
    const way = new Set<Node>();
    for (let node = this.nodeAt(tile); node && !way.has(node); node = this.nodeAt(node.parent)) {
      way.add(node);
    }
    return [...way];
  }

  /** The open nodes with the lowest f, lowest first. */
  lowestOpen(count: number): Node[] {
    const open = [...this.nodes.values()].filter((node) => !node.closed);
    return open.sort((a, b) => a.g + a.h - (b.g + b.h)).slice(0, count);
  }

  private enterPhase(index: number): void {
    this.phaseIndex = index;
    this.eventIndex = 0;
    this.nodes.clear();
    this.current = undefined;
    this.closedCount = 0;
    this.applyOpenings();
  }

  private expandNext(): void {
    const event = this.phase?.events[this.eventIndex++];
    if (!event) {
      this.enterPhase(this.phaseIndex + 1);
      return;
    }
    this.current = this.nodeAt([event[0], event[1]]);
    if (this.current && !this.current.closed) {
      this.current.closed = true;
      this.closedCount++;
    }
    this.step++;
    this.applyOpenings();
  }

  private applyOpenings(): void {
    const events = this.phase?.events ?? [];
    for (
      let event = events[this.eventIndex];
      event?.length === 6;
      event = events[++this.eventIndex]
    ) {
      const [x, y, parentX, parentY, g, h] = event;
      const index = indexOf(this.size, [x, y]);
      if (this.nodes.get(index)?.closed) this.closedCount--;
      this.nodes.set(index, { tile: [x, y], parent: [parentX, parentY], g, h, closed: false });
    }
  }
}

export const isCoarse = (phase: Phase | undefined): boolean => phase?.kind === "clusters";
