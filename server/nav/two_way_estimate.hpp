#pragma once

#include <algorithm>

#include "pricing.hpp"
#include "tile_landmarks.hpp"

namespace plaza::nav {

/// The heuristic of a search from both ends: the mean of the bound to the goal and the negated
/// bound from the start. It is consistent, and so is its negative on the
/// way back.
class TwoWayEstimate {
 public:
  TwoWayEstimate(const Pricing& pricing, Heuristic heuristic, Tile from, Tile to,
                 const TileLandmarks& landmarks)
      : guide_{landmarks, pricing.grid().layout.cell(from), pricing.grid().layout.cell(to)},
        layout_{pricing.grid().layout},
        from_start_{heuristic, pricing.lowest(), from},
        to_goal_{heuristic, pricing.lowest(), to} {
    const Cost by_landmarks = guide_.lower_bound(layout_.cell(from));
    // Geometry takes time, and adds next to nothing where it falls well short for the whole way.
    uses_geometry_ = to_goal_(from) > by_landmarks - by_landmarks / 8;
  }

  /// Half of how much nearer the start than the goal a cell seems.
  [[nodiscard]] Cost lead(Cell cell) const {
    auto [from_start, to_goal] = guide_.lower_bounds(cell);
    if (uses_geometry_) {
      const Tile tile = layout_.tile(cell);
      from_start = std::max(from_start, from_start_(tile));
      to_goal = std::max(to_goal, to_goal_(tile));
    }
    return (to_goal - from_start) >> 1;
  }

  void prefetch_three(Cell first) const { guide_.prefetch_three(first); }

 private:
  TileLandmarks::Guide guide_;
  const CellLayout& layout_;
  GeometricEstimate from_start_;
  GeometricEstimate to_goal_;
  bool uses_geometry_;
};

}  // namespace plaza::nav
