#pragma once

#include <set>

#include "cluster/context.hpp"

namespace plaza::cluster {

/// Warns where this node's map files differ from another node's, once for each difference.
class MapCheck {
 public:
  explicit MapCheck(const Context& context);

  [[nodiscard]] Async<> compare_with(NodeId node);

 private:
  /// By room.
  [[nodiscard]] Async<TextPairs> own_digests();
  [[nodiscard]] Async<CompareMaps::Reply> answer(const CompareMaps& asked);

  const Context& context_;
  /// By the revision of a map.
  std::map<std::string, std::string> digests_;
  std::set<std::string> told_;
};

}  // namespace plaza::cluster
