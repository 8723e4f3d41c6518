#pragma once

#include <span>
#include <string>

#include "plaza/nav/grid.hpp"

namespace plaza::cli {

struct Canvas {
  /// The most characters to a line, and the most lines.
  int side = 200;
  bool colour = false;
};

/// The grid and a path on it as lines of text, then a legend. A grid that doesn't fit is cut down
/// to the surroundings of the path, and then shrunk.
[[nodiscard]] std::string draw_path(const nav::Grid& grid, std::span<const nav::Tile> path,
                                    Canvas canvas);

}  // namespace plaza::cli
