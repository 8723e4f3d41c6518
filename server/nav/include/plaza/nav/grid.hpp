#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "plaza/nav/tile.hpp"

namespace plaza::nav {

/// The factor of a tile that can't be entered.
inline constexpr double blocked = 0;
inline constexpr double lowest_factor = 0.1;
inline constexpr double highest_factor = 100;
/// The most tiles along either side of a grid.
inline constexpr int longest_side = 4096;

struct TileChange {
  Tile tile;
  double factor = 1;
};

/// Which tiles can be walked, and at what factor. Immutable, cheap to copy and safe to share
/// between threads.
class Grid {
 public:
  /// Takes one factor a tile, row by row. Throws std::invalid_argument for a size or factor out
  /// of range.
  Grid(int width, int height, std::span<const double> factors);

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] bool contains(Tile tile) const;
  /// False outside the grid.
  [[nodiscard]] bool walkable(Tile tile) const;
  /// `blocked` for a blocked tile, and outside the grid.
  [[nodiscard]] double factor(Tile tile) const;
  /// No walkable tile has a factor below this.
  [[nodiscard]] double smallest_factor() const;

  /// Whether `to` is a walkable neighbour of `from`, with no corner cut. `from` may be blocked.
  [[nodiscard]] bool can_step(Tile from, Tile to) const;

  /// Tiles of one region can reach each other. Regions count from 1; a blocked tile has 0.
  [[nodiscard]] std::size_t region(Tile tile) const;
  [[nodiscard]] std::size_t region_count() const;

  /// The walkable tile closest to `tile` in a straight line; `tile` may lie outside the grid.
  [[nodiscard]] std::optional<Tile> nearest_walkable(Tile tile) const;

  /// This grid after the changes, of which the last for a tile counts. Throws
  /// std::invalid_argument for a tile or factor out of range.
  [[nodiscard]] Grid edited(std::span<const TileChange> changes) const;

  /// The layout that searches read; not part of the interface.
  struct Data;
  [[nodiscard]] const Data& data() const { return *data_; }

 private:
  std::shared_ptr<const Data> data_;
};

}  // namespace plaza::nav
