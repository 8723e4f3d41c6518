#pragma once

#include <cstdint>
#include <vector>

#include "world/walk.hpp"

namespace plaza::world {

/// Counts the steps taken in each square of a room.
class Heat {
 public:
  /// The squares that have any steps, which is how a room that isn't loaded keeps them.
  struct Sparse {
    std::size_t squares = 0;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> counts;
  };

  /// Goes on from the earlier counts, if they are of a room of this size.
  explicit Heat(const nav::Grid& grid, const Sparse& earlier);
  explicit Heat(const nav::Grid& grid) : Heat{grid, {}} {}

  /// Counts the steps of a walk that are complete by now.
  void add(const Walk& walk, Time now);

  /// The side of a square, in tiles.
  [[nodiscard]] int square() const { return square_; }
  [[nodiscard]] int columns() const { return columns_; }
  /// Row by row.
  [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return counts_; }
  [[nodiscard]] Sparse sparse() const;

 private:
  int square_;
  int columns_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace plaza::world
