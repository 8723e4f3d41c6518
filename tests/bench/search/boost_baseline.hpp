#pragma once

#include <memory>
#include <vector>

#include "plaza/nav/grid.hpp"

namespace plaza::bench {

/// Boost.Graph's astar_search on a compressed sparse row graph of the walkable tiles, with the
/// octile heuristic and an exit at the goal. Its arrays are reused from query to query.
class BoostBaseline {
 public:
  struct Path {
    double cost = 0;
    std::vector<nav::Tile> tiles;
  };

  explicit BoostBaseline(const nav::Grid& grid);
  ~BoostBaseline();

  /// The tiles must be of one region.
  [[nodiscard]] Path find(nav::Tile from, nav::Tile to);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace plaza::bench
