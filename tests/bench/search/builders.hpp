#pragma once

#include <string_view>
#include <vector>

#include "plaza/nav/grid.hpp"

namespace plaza::bench {

/// Someone who changes a map, one tile an edit.
struct Builder {
  std::string_view name;
  std::vector<nav::TileChange> edits;
  /// What the map has been through before its tables were built.
  std::vector<nav::TileChange> history;
};

/// One of each kind, with `count` seeded edits, or as many as the grid has room for.
[[nodiscard]] std::vector<Builder> builders_for(const nav::Grid& grid, std::size_t count);

}  // namespace plaza::bench
