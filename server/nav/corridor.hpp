#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "clusters.hpp"
#include "cost.hpp"

namespace plaza::nav {

/// The clusters along a coarse path. As the guide of a StepSpace it keeps A* inside them, which
/// refines and smooths in one go: the result is the cheapest path of all in the corridor.
class Corridor {
 public:
  void lay(const CellLayout& layout, const Clusters& clusters, std::span<const Tile> path) {
    for (const Cluster& cluster : members_) is_member_[clusters_->of(cluster.top_left)] = false;
    members_.clear();
    clusters_ = clusters;
    if (is_member_.size() < clusters.count()) is_member_.resize(clusters.count());

    // Takes in what lies just beside the path too, where gates forced it off the best line.
    const int margin = clusters.side() / 3;
    for (const Tile gate : path) {
      add(gate);
      for (Direction diagonal = 1; diagonal < 8; diagonal += 2) {
        const Tile beside = moved(gate, diagonal, margin);
        if (layout.contains(beside)) add(beside);
      }
    }
  }

  [[nodiscard]] std::span<const Cluster> members() const { return members_; }

  [[nodiscard]] Directions steps_from(Tile tile, Directions exits) const {
    const int side = clusters_->side();
    const Cluster own{{tile.x - tile.x % side, tile.y - tile.y % side}, side, side};
    for (unsigned out = exits & steps_out_of(own, tile); out != 0; out &= out - 1) {
      const Direction direction = std::countr_zero(out);
      if (!is_member_[clusters_->of(moved(tile, direction))]) exits &= ~(1U << direction);
    }
    return exits;
  }

  [[nodiscard]] static Cost lower_bound(Cell) { return 0; }

 private:
  void add(Tile tile) {
    const Clusters::Index index = clusters_->of(tile);
    if (is_member_[index]) return;
    is_member_[index] = true;
    members_.push_back(clusters_->bounds(index));
  }

  std::optional<Clusters> clusters_;
  std::vector<Cluster> members_;
  std::vector<bool> is_member_;
};

}  // namespace plaza::nav
