#pragma once

#include <memory>
#include <vector>

#include "bit_set.hpp"
#include "cell_layout.hpp"
#include "factors.hpp"
#include "plaza/nav/grid.hpp"
#include "regions.hpp"

namespace plaza::nav {

/// Whether a tile with these exits lies diagonally off the corner of a wall. On uniform ground,
/// shortest paths need bend nowhere else.
constexpr bool is_jump_point(Directions exits) {
  return (std::rotl(exits, 1) & std::rotr(exits, 1) & ~exits & 0b10101010) != 0;
}

struct Grid::Data {
  Data(int width, int height);

  /// The tile's place in `column_stops`.
  [[nodiscard]] Cell column_cell(Tile tile) const {
    return (tile.x + 1) * (layout.height() + 2) + tile.y + 1;
  }

  /// Works out all that follows from the walls round one tile.
  void survey(Tile tile);

  CellLayout layout;
  /// The steps allowed from each cell; none from a blocked one.
  std::vector<Directions> exits;
  BitSet walkable;
  /// Walls and jump points, where a jump stops: by rows, and the same by columns.
  BitSet row_stops;
  BitSet column_stops;
  std::shared_ptr<const Regions> regions;
  Factors factors;
};

}  // namespace plaza::nav
