#include "world/heat.hpp"

#include <algorithm>

namespace plaza::world {
namespace {

constexpr int most_squares_a_side = 128;

int squares_along(int tiles, int square) { return (tiles + square - 1) / square; }

}  // namespace

Heat::Heat(const nav::Grid& grid, const Sparse& earlier)
    : square_{squares_along(std::max(grid.width(), grid.height()), most_squares_a_side)},
      columns_{squares_along(grid.width(), square_)},
      counts_(columns_ * squares_along(grid.height(), square_)) {
  if (earlier.squares != counts_.size()) return;
  for (const auto& [square, count] : earlier.counts) counts_[square] = count;
}

Heat::Sparse Heat::sparse() const {
  Sparse sparse{counts_.size()};
  for (std::uint32_t square = 0; square < counts_.size(); ++square) {
    if (counts_[square] > 0) sparse.counts.emplace_back(square, counts_[square]);
  }
  return sparse;
}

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
