#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "direction.hpp"

namespace plaza::nav {

/// A tile's place in flat arrays.
using Cell = std::uint32_t;

/// Numbers tiles row by row inside a border of blocked cells, so that no step needs a range check.
class CellLayout {
 public:
  // An odd stride keeps the tiles of a column from sharing a few cache sets.
  CellLayout(int width, int height) : width_{width}, height_{height}, stride_((width + 2) | 1) {
    for (Direction direction = 0; direction < 8; ++direction) {
      offsets_[direction] = cell(unit_steps[direction]) - cell({0, 0});
    }
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Cell stride() const { return stride_; }
  [[nodiscard]] Cell cell_count() const { return stride_ * (height_ + 2); }

  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= 0 && tile.x < width_ && tile.y >= 0 && tile.y < height_;
  }
  [[nodiscard]] Cell cell(Tile tile) const { return (tile.y + 1) * stride_ + tile.x + 1; }
  [[nodiscard]] Tile tile(Cell cell) const {
    const auto row = static_cast<Cell>((cell * per_stride_) >> 38);
    return {static_cast<int>(cell - row * stride_) - 1, static_cast<int>(row) - 1};
  }
  /// What a step adds to a cell, modulo 2³².
  [[nodiscard]] Cell offset(Direction direction) const { return offsets_[direction]; }
  /// The same as a signed number. For a constant direction, it folds into an address.
  [[nodiscard]] std::ptrdiff_t displacement(Direction direction) const {
    return unit_steps[direction].y * std::ptrdiff_t{stride_} + unit_steps[direction].x;
  }

  friend bool operator==(const CellLayout&, const CellLayout&) = default;

 private:
  int width_;
  int height_;
  Cell stride_;
  /// Divides by multiplying, exactly while cell × stride is below 2³⁸.
  std::uint64_t per_stride_ = (std::uint64_t{1} << 38) / stride_ + 1;
  std::array<Cell, 8> offsets_{};
};

}  // namespace plaza::nav
