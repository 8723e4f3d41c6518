#pragma once

#include <set>

#include "cluster/rpc/mesh.hpp"

namespace plaza::cluster {

/// Warns where this node's map files differ from another node's, once for each difference.
class MapCheck {
 public:
  MapCheck(Mesh& mesh, placement::Node& node);

  [[nodiscard]] Async<> compare_with(NodeId other);

 private:
  [[nodiscard]] Async<CompareMaps::Reply> answer(const CompareMaps& asked);

  Mesh& mesh_;
  placement::Node& node_;
  std::set<std::array<std::string, 3>> told_;
  /// How many comparisons to leave out, so that many rooms cost no more than few.
  std::size_t pause_ = 0;
};

}  // namespace plaza::cluster
