#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "cluster_graph.hpp"
#include "plaza/nav/observer.hpp"

namespace plaza::nav {

/// One end of a query, with the ways between it and the gates of its cluster.
struct ClusterEnd {
  Tile tile;
  std::vector<ClusterGraph::Edge> links;
};

/// The coarse space: nodes are gates, then start and goal.
class ClusterSpace {
 public:
  static constexpr Stage stage = Stage::clusters;

  /// The ends lie in different clusters, and the goal has a link.
  ClusterSpace(const ClusterGraph& graph, const ClusterEnd& from, const ClusterEnd& to,
               const GeometricEstimate& geometric)
      : graph_{graph}, from_{from}, to_{to}, geometric_{geometric} {}

  [[nodiscard]] std::size_t node_count() const { return graph_.size() + 2; }
  [[nodiscard]] Node start() const { return graph_.size(); }
  [[nodiscard]] Node goal() const { return graph_.size() + 1; }
  [[nodiscard]] Cost estimate(Node node) const { return geometric_(tile(node)); }
  [[nodiscard]] static double in_tiles(Cost cost) { return tiles_in(cost); }

  [[nodiscard]] Tile tile(Node node) const {
    if (node == start()) return from_.tile;
    return node == goal() ? to_.tile : graph_.tile(node);
  }

  template <class Reach>
  void expand(Node node, unsigned, Reach reach) const {
    for (const auto& edge : node == start() ? std::span{from_.links} : graph_.edges(node)) {
      reach(edge.to, static_cast<Cost>(edge.cost), 0);
    }
    if (node < to_.links.front().to || node > to_.links.back().to) return;
    for (const auto& link : to_.links) {
      if (link.to == node) reach(goal(), static_cast<Cost>(link.cost), 0);
    }
  }

  /// Replaces `path` with the one that A* found.
  void trace(const Labels& labels, std::vector<Tile>& path) const {
    path.clear();
    for (Node node = goal(); node != start(); node = labels[node].parent)
      path.push_back(tile(node));
    path.push_back(from_.tile);
    std::ranges::reverse(path);
  }

 private:
  const ClusterGraph& graph_;
  const ClusterEnd& from_;
  const ClusterEnd& to_;
  GeometricEstimate geometric_;
};

}  // namespace plaza::nav
