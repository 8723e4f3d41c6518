#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "clusters.hpp"
#include "grid_data.hpp"
#include "labels.hpp"

namespace plaza::nav {

/// The coarse level of the hierarchy (Botea, Müller and Schaeffer, 2004). Its nodes are gates: at
/// least one pair of tiles in every opening between two clusters, so no way is lost.
class ClusterGraph {
 public:
  /// A float is precise enough to choose a corridor by.
  struct Edge {
    Node to;
    float cost;
  };

  enum class Toward { gates, tile };

  /// Nothing when cancelled, or when it would take more than `max_bytes`.
  static std::optional<ClusterGraph> build(const Grid::Data& grid, int cluster_size,
                                           std::size_t max_bytes, const std::stop_token& cancel);

  [[nodiscard]] const Clusters& clusters() const { return clusters_; }
  [[nodiscard]] Node size() const { return static_cast<Node>(gates_.size()); }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] Tile tile(Node gate) const { return gates_[gate]; }
  [[nodiscard]] std::span<const Edge> edges(Node gate) const {
    return {edges_.data() + first_edge_[gate], edges_.data() + first_edge_[gate + 1]};
  }

  /// Appends the cheapest ways inside its cluster between a tile and each gate that it can reach.
  void link(const Grid::Data& grid, Tile tile, Toward toward, Labels& labels, OpenList& open,
            std::vector<Edge>& links) const;

 private:
  explicit ClusterGraph(const Clusters& clusters) : clusters_{clusters} {}

  void place_gates(const Grid::Data& grid);
  [[nodiscard]] std::optional<Node> gate_at(Tile tile) const;

  Clusters clusters_;
  /// By cluster.
  std::vector<Tile> gates_;
  /// By cluster and by gate, each with one more at the end.
  std::vector<Node> first_gate_;
  std::vector<std::uint32_t> first_edge_;
  std::vector<Edge> edges_;
};

}  // namespace plaza::nav
