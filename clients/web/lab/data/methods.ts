import type { Run, TraceRequest, Method as WireMethod } from "../trace.generated.ts";

export type Method = Required<WireMethod>;
export type Terrain = Required<TraceRequest>["terrain"];
type Algorithm = Method["algorithm"];
type Heuristic = Method["heuristic"];

/** The most methods that the server traces in one request. */
export const MOST_METHODS = 6;
export const CLUSTER_SIZES = { least: 4, usual: 10, most: 32 };

export interface Choice {
  readonly label: string;
  readonly lesson: string;
  readonly inexact?: true;
}

export const ALGORITHMS: Record<Algorithm, Choice> = {
  astar: { label: "A*", lesson: "Opens every neighbour of the tile that it expands." },
  jps: {
    label: "Jump points",
    lesson: "Leaps over even ground, and opens only tiles where a path may have to turn.",
  },
  landmarks: {
    label: "Landmarks",
    lesson: "Takes h from stored costs to a few far tiles, so that h knows of walls and forest.",
  },
  hierarchy: {
    label: "Hierarchy",
    lesson: "Searches between clusters, then tile by tile along that way, and straightens it.",
    inexact: true,
  },
  auto: { label: "Auto", lesson: "The server's default: the fastest exact method for this map." },
};

export const HEURISTICS: Record<Heuristic, Choice> = {
  octile: {
    label: "Octile",
    lesson: "h is just what the walk would cost on open ground: a close guess, and never too high.",
  },
  euclidean: {
    label: "Euclidean",
    lesson: "h is the straight line, shorter than any walk, so more tiles look promising.",
  },
  manhattan: {
    label: "Manhattan",
    lesson: "h ignores diagonals and can be too high: quick, but it may miss the cheapest path.",
    inexact: true,
  },
};

export const TERRAINS: Record<Terrain, Choice> = {
  cheapest: { label: "Cheapest way", lesson: "Leaves a forest if the road is cheaper." },
  stay: { label: "Stay in forest", lesson: "Who starts in a forest keeps straight on." },
};

export const method = (algorithm: Algorithm, heuristic: Heuristic = "octile"): Method => ({
  algorithm,
  heuristic,
  cluster_size: CLUSTER_SIZES.usual,
});

export const HEURISTIC_COMPARISON = [
  method("astar"),
  method("astar", "euclidean"),
  method("astar", "manhattan"),
];

export const COMPARISONS: Record<string, readonly Method[]> = {
  "Three heuristics": HEURISTIC_COMPARISON,
  "Exact methods": [method("astar"), method("jps"), method("landmarks")],
  "One level against two": [method("astar"), method("hierarchy")],
  "A* alone": [method("astar")],
};

export const titleOf = ({ algorithm, heuristic }: Method): string =>
  `${ALGORITHMS[algorithm].label}, ${HEURISTICS[heuristic].label.toLowerCase()}`;

export const isExact = ({ algorithm, heuristic }: Method): boolean =>
  !ALGORITHMS[algorithm].inexact && !HEURISTICS[heuristic].inexact;

/** The search multiplies h by the lowest factor that a step can have. */
const scaledLessons = (factor: number): Record<Heuristic, string> => ({
  octile: `h is what the walk would cost if every tile were this map's cheapest, ×${factor}: never too high, but low on dearer ground.`,
  euclidean: `h is the straight line ×${factor}, this map's lowest factor: lower still, so more tiles look promising.`,
  manhattan: `h ignores diagonals, and is ×${factor}, this map's lowest factor: it can still be too high, and miss the cheapest path.`,
});

/** What a method does; with its run, what it did on this map, where that is something else. */
export function lessonOf(
  { algorithm, heuristic }: Method,
  lowestFactor: number,
  run?: Run,
): string {
  if (algorithm === "astar") {
    return lowestFactor === 1
      ? HEURISTICS[heuristic].lesson
      : scaledLessons(lowestFactor)[heuristic];
  }
  const first = run?.phases[0];
  if (algorithm === "jps" && first?.kind === "steps") {
    return "Jumps need one factor everywhere. This map has several, so this is plain A*.";
  }
  if (algorithm === "hierarchy" && first && first.kind !== "clusters") {
    return "Start and goal are only a few clusters apart, so it searches without them.";
  }
  if (algorithm === "auto" && first?.kind === "jumps") {
    return "The server's default. With one factor everywhere, it jumps, guided by landmarks.";
  }
  if (algorithm === "auto" && first && first.events.filter(isRoot).length > 1) {
    return "The server's default. On mixed ground it spreads from both ends, guided by landmarks: g counts from a tile's own end.";
  }
  return ALGORITHMS[algorithm].lesson;
}

const isRoot = ([x, y, parentX, parentY]: number[]) => x === parentX && y === parentY;
