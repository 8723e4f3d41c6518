#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "open_list.hpp"
#include "regions.hpp"

namespace plaza::nav {

/// Picks the landmarks of a graph and measures distances from them. Each region has landmarks of
/// its own, which share the columns of one table.
class LandmarkBuilder {
 public:
  using Distance = std::uint32_t;

  /// What the edges of a graph may weigh. Distances stop growing at `farthest`, which leaves
  /// their differences lower bounds.
  struct Scale {
    Distance lightest;
    Distance heaviest;
    Distance farthest;
  };

  /// Takes each node's region, or 0 for none. At first, any node of a region stands in for its
  /// landmark.
  LandmarkBuilder(std::vector<Regions::Label> regions, Regions::Label region_count);

  /// Dijkstra's algorithm from the current landmarks. `edges(node, relax)` calls
  /// `relax(next, weight)` for each edge.
  template <class Edges>
  std::span<const Distance> measure(Scale scale, Edges edges) {
    // No edge ends in the bucket that it began in, so a bucket needs no order.
    const int shift = static_cast<int>(std::bit_width(std::max(scale.lightest, 1U))) - 1;
    buckets_.resize(std::bit_ceil((scale.heaviest >> shift) + 2));
    const auto ring = static_cast<Distance>(buckets_.size() - 1);
    distances_.assign(regions_.size(), scale.farthest);
    Distance* const distances = distances_.data();
    for (const Node landmark : landmarks_) distances[landmark] = 0;
    buckets_[0] = landmarks_;

    std::size_t waiting = landmarks_.size();
    for (Distance level = 0; waiting > 0; ++level) {
      std::vector<Node>& bucket = buckets_[level & ring];
      // By index, as edges that weigh nothing do add to this bucket.
      // NOLINTNEXTLINE(modernize-loop-convert)
      for (std::size_t index = 0; index < bucket.size(); ++index) {
        const Node node = bucket[index];
        const Distance here = distances[node];
        if (here >> shift != level) continue;
        edges(node, [&](Node next, Distance weight) {
          if (here + weight >= distances[next]) return;
          distances[next] = here + weight;
          buckets_[((here + weight) >> shift) & ring].push_back(next);
          ++waiting;
        });
      }
      waiting -= bucket.size();
      bucket.clear();
    }
    return distances_;
  }

  /// Moves each landmark to the node farthest from it, and forgets those before. Returns the
  /// greatest of those distances.
  Distance move_to_far_end();

  /// Moves each landmark to where the product of the distances from those so far is greatest. That
  /// spreads them round the rim and into dead ends, where they lie behind most goals.
  void spread_round_rim();

  /// Moves each landmark to where the sum of 1 / distance² from those so far is least. Some then
  /// lie inland, which pays where paths from the rim all merge into a few roads.
  void spread_evenly();

 private:
  /// Updates each node's score with its latest distance, and moves each landmark to the highest.
  template <class Rescore>
  void move_to_best(Rescore rescore);

  std::vector<Regions::Label> regions_;
  std::vector<Node> landmarks_;
  std::vector<Distance> distances_;
  std::vector<double> scores_;
  std::vector<std::vector<Node>> buckets_;
};

}  // namespace plaza::nav
