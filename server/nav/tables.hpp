#pragma once

#include <optional>

#include "cluster_graph.hpp"
#include "jump_graph.hpp"
#include "jump_landmarks.hpp"
#include "plaza/nav/snapshot.hpp"
#include "tile_landmarks.hpp"

namespace plaza::nav {

/// What a method works out in advance for one grid. A table that the method has no use for, or that
/// would pass the memory cap, is absent.
struct Snapshot::Tables {
  /// What these hold for.
  Grid grid;
  Method method;
  Algorithm algorithm;

  std::optional<JumpGraph> jumps;
  std::optional<JumpLandmarks> jump_landmarks;
  std::optional<TileLandmarks> tile_landmarks;
  std::optional<ClusterGraph> clusters;
};

}  // namespace plaza::nav
