#pragma once

#include <filesystem>
#include <vector>

#include <tl/expected.hpp>

#include "maps/load.hpp"
#include "plaza/nav/grid.hpp"

namespace plaza::maps {

/// A query with its known answer.
struct ScenarioRow {
  nav::Tile from;
  nav::Tile to;
  /// The optimal cost, rounded.
  double length = 0;
  /// In the file, from 1.
  int line = 0;
};

/// Reads a Moving AI scenario. It has at least one row, and every row lies inside `grid`.
[[nodiscard]] tl::expected<std::vector<ScenarioRow>, LoadError> load_scenario(
    const std::filesystem::path& file, const nav::Grid& grid);

}  // namespace plaza::maps
