#pragma once

#include <cstddef>

namespace plaza::nav {

enum class Algorithm { automatic, astar, jps, landmarks, hierarchy };
enum class Heuristic { octile, euclidean, manhattan };

enum class Terrain {
  cheapest,
  /// A search that starts on a factor f > 1 prices each tile at f or more.
  stay,
};

/// How the paths of a grid are found.
struct Method {
  Algorithm algorithm = Algorithm::automatic;
  Heuristic heuristic = Heuristic::octile;
  /// Past this much memory for tables, fewer landmarks are used.
  std::size_t table_bytes = std::size_t{120} << 20;
  /// The side of a cluster of Algorithm::hierarchy, in tiles.
  int cluster_size = 10;

  friend bool operator==(const Method&, const Method&) = default;
};

}  // namespace plaza::nav
