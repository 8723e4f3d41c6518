#include "world/heat.hpp"

#include <algorithm>

namespace plaza::world {
namespace {

constexpr int most_squares_a_side = 128;

int squares_along(int tiles, int square) { return (tiles + square - 1) / square; }

}  // namespace

Heat::Heat(const nav::Grid& grid)
    : square_{squares_along(std::max(grid.width(), grid.height()), most_squares_a_side)},
      columns_{squares_along(grid.width(), square_)},
      counts_(columns_ * squares_along(grid.height(), square_)) {}

void Heat::add(const Walk& walk, Time now) {
  for (auto index = walk.behind(now); index > 0; --index) {
    const Tile tile = walk.tile(index);
    // A walk may stem from a larger map.
    if (tile.x < 0 || tile.y < 0 || tile.x / square_ >= columns_) continue;
    const std::size_t square = tile.y / square_ * columns_ + tile.x / square_;
    if (square < counts_.size()) ++counts_[square];
  }
}

}  // namespace plaza::world
