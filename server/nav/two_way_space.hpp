#pragma once

#include <algorithm>
#include <bit>
#include <limits>

#include "step_space.hpp"
#include "tile_landmarks.hpp"

namespace plaza::nav {

/// Single steps, searched from both ends with landmarks.
///
/// A bound from landmarks is short by the detour that an end makes to reach a road. One frontier
/// would have that much to spare all the way, and flood the land beside the road with it. Of two
/// frontiers, each spends it at its own end.
class TwoWaySpace {
 public:
  static constexpr Stage stage = Stage::steps;

  /// The Space of one frontier. A cell's nodes are 2 × cell forwards and one more backwards, so its
  /// two labels share a cache line.
  class Half {
   public:
    Half(TwoWaySpace& whole, Node side) : whole_{whole}, side_{side} {}

    [[nodiscard]] Node start() const {
      return 2 * whole_.layout_.cell(whole_.ends_[side_]) + side_;
    }
    [[nodiscard]] Tile tile(Node node) const { return whole_.layout_.tile(node / 2); }
    [[nodiscard]] static double in_tiles(Cost cost) { return tiles_in(cost); }

    [[nodiscard]] Cost estimate(Node node) const {
      const Cost ahead = whole_.lead(node / 2) - whole_.lead_at_goal_;
      return side_ == 0 ? ahead : whole_.estimate_sum_ - ahead;
    }

    template <class Reach>
    void expand(Node node, unsigned arrival, Reach reach) const {
      const Cell cell = node / 2;
      unsigned steps = whole_.pricing_.grid().exits[cell] & steps_onward(arrival);
      for (; steps != 0; steps &= steps - 1) {
        const Direction direction = std::countr_zero(steps);
        const Cell next = cell + whole_.layout_.offset(direction);
        reach(2 * next + side_, whole_.pricing_.step_into(side_ == 0 ? next : cell, direction),
              direction);
      }
    }

    void opened(Node node, Cost g) {
      const Node twin = node ^ 1;
      if (!whole_.labels_.reached(twin)) return;
      whole_.meeting_ = std::min(whole_.meeting_, {g + whole_.labels_[twin].g, node / 2});
    }

   private:
    TwoWaySpace& whole_;
    Node side_;
  };

  TwoWaySpace(const Pricing& pricing, Heuristic heuristic, Tile from, Tile to,
              const TileLandmarks& landmarks, const Labels& labels)
      : guide_{landmarks, pricing.grid().layout.cell(from), pricing.grid().layout.cell(to)},
        pricing_{pricing},
        layout_{pricing.grid().layout},
        labels_{labels},
        ends_{from, to},
        from_start_{heuristic, pricing.lowest(), from},
        to_goal_{heuristic, pricing.lowest(), to},
        lead_at_goal_{lead(layout_.cell(to))},
        estimate_sum_{lead(layout_.cell(from)) - lead_at_goal_} {}

  [[nodiscard]] std::size_t node_count() const { return 2 * std::size_t{layout_.cell_count()}; }
  [[nodiscard]] Half forwards() { return {*this, 0}; }
  [[nodiscard]] Half backwards() { return {*this, 1}; }
  [[nodiscard]] Cost estimate_sum() const { return estimate_sum_; }
  [[nodiscard]] Cost cheapest_meeting() const { return meeting_.first; }

  void prefetch_around(Node node) const {
    for (const Cell cell : {node / 2 - layout_.stride(), node / 2, node / 2 + layout_.stride()}) {
      prefetch(&labels_[2 * (cell - 1)]);
      prefetch(&labels_[2 * (cell + 1)]);
      guide_.prefetch_row(cell - 1);
      guide_.prefetch_row(cell);
      guide_.prefetch_row(cell + 1);
    }
  }

  /// Turns the two halves of the way into legs.
  void trace(Legs& legs) const {
    const auto prepend_way_to = [&](Node node) {
      for (; labels_[node].arrival != from_nowhere; node = labels_[node].parent) {
        legs.prepend({labels_[node].arrival, 1});
      }
    };
    legs.reset(layout_.tile(meeting_.second));
    prepend_way_to(2 * meeting_.second + 1);
    legs.reverse();
    prepend_way_to(2 * meeting_.second);
  }

 private:
  /// Half of how much nearer the start than the goal a cell seems. As the mean of two consistent
  /// estimates it is one itself, and its negative is one for the way back.
  [[nodiscard]] Cost lead(Cell cell) const {
    const Tile tile = layout_.tile(cell);
    const auto bounds = guide_.lower_bounds(cell);
    return (std::max(bounds.to_goal, to_goal_(tile)) -
            std::max(bounds.from_start, from_start_(tile))) >>
           1;
  }

  TileLandmarks::Guide guide_;
  Pricing pricing_;
  CellLayout layout_;
  const Labels& labels_;
  std::array<Tile, 2> ends_;
  GeometricEstimate from_start_;
  GeometricEstimate to_goal_;
  Cost lead_at_goal_;
  Cost estimate_sum_;
  std::pair<Cost, Cell> meeting_{std::numeric_limits<Cost>::max(), 0};
};

}  // namespace plaza::nav
