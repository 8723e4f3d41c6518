#pragma once

#include <cstdint>
#include <vector>

#include "world/walk.hpp"

namespace plaza::world {

/// Counts the steps taken in each square of a room.
class Heat {
 public:
  explicit Heat(const nav::Grid& grid);

  /// Counts the steps of a walk that are complete by now.
  void add(const Walk& walk, Time now);

  /// The side of a square, in tiles.
  [[nodiscard]] int square() const { return square_; }
  [[nodiscard]] int columns() const { return columns_; }
  /// Row by row.
  [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return counts_; }

 private:
  int square_;
  int columns_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace plaza::world
