#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "jumps.hpp"

namespace plaza::nav {

/// All jumps of a grid, worked out in advance. Nodes are its jump points in reading order.
class JumpGraph {
 public:
  struct Jump {
    Node to : 24;
    unsigned steps : 8;
    unsigned length : 28;
    Bearing bearing : 4;
  };

  /// Nothing when cancelled, or when it would take more than `max_bytes`.
  static std::optional<JumpGraph> build(const Grid::Data& grid, std::size_t max_bytes,
                                        const std::stop_token& cancel);

  [[nodiscard]] Node size() const { return static_cast<Node>(points_.size() - 1); }
  [[nodiscard]] std::size_t bytes() const;

  /// `cell` must be a jump point.
  [[nodiscard]] Node node_at(Cell cell) const { return nodes_.below(cell); }
  [[nodiscard]] Tile tile(Node node) const {
    return {static_cast<int>(points_[node].x), static_cast<int>(points_[node].y)};
  }
  [[nodiscard]] Directions exits(Node node) const { return points_[node].exits; }
  [[nodiscard]] std::span<const Jump> jumps(Node node) const {
    return {jumps_.data() + points_[node].first_jump, jumps_.data() + points_[node + 1].first_jump};
  }

 private:
  struct Point {
    std::uint32_t first_jump;
    unsigned x : 12;
    unsigned y : 12;
    unsigned exits : 8;
  };
  static_assert(longest_side <= 1 << 12);

  explicit JumpGraph(Cell cell_count) : nodes_{cell_count} {}

  RankIndex nodes_;
  /// With one more at the end, to close the last range of jumps.
  std::vector<Point> points_;
  std::vector<Jump> jumps_;
};

}  // namespace plaza::nav
