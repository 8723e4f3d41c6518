#pragma once

#include <algorithm>
#include <cstdint>

#include "cell_layout.hpp"
#include "plaza/nav/observer.hpp"

namespace plaza::nav {

/// A grid cut into squares, numbered in reading order. Those at the right and bottom may be less.
class Clusters {
 public:
  using Index = std::uint32_t;

  Clusters(const CellLayout& layout, int side)
      : width_{layout.width()},
        height_{layout.height()},
        side_{side},
        columns_{(width_ + side - 1) / side} {}

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] Index count() const { return columns_ * ((height_ + side_ - 1) / side_); }
  [[nodiscard]] Index of(Tile tile) const { return tile.y / side_ * columns_ + tile.x / side_; }

  [[nodiscard]] Cluster bounds(Index index) const {
    const Tile corner{static_cast<int>(index) % columns_ * side_,
                      static_cast<int>(index) / columns_ * side_};
    return {corner, std::min(side_, width_ - corner.x), std::min(side_, height_ - corner.y)};
  }

 private:
  int width_;
  int height_;
  int side_;
  int columns_;
};

/// The steps from a tile of the cluster that leave it.
constexpr Directions steps_out_of(const Cluster& cluster, Tile tile) {
  const int x = tile.x - cluster.top_left.x;
  const int y = tile.y - cluster.top_left.y;
  return (x == cluster.width - 1 ? 0b10000011 : 0) | (y == cluster.height - 1 ? 0b00001110 : 0) |
         (x == 0 ? 0b00111000 : 0) | (y == 0 ? 0b11100000 : 0);
}

}  // namespace plaza::nav
