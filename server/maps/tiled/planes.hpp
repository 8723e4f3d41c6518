#pragma once

#include <vector>

#include "maps/tiled/image_collector.hpp"

namespace plaza::maps::tiled {

/// How the things of a sorted layer get their depths.
enum class Depths {
  /// By where each stands, as the author asked.
  own,
  /// Likewise, but never behind what Tiled draws them over.
  keep_order,
  /// In front of every player: for a layer that covers them, but lies under another that doesn't.
  foremost,
};

struct DrawnLayer {
  const Layer* layer = nullptr;
  Plane plane = Plane::under;
  Depths depths = Depths::keep_order;
};

/// The layers that show anything, bottom first, each with its place among the players.
[[nodiscard]] std::vector<DrawnLayer> drawn_layers(const Document& document,
                                                   ImageCollector& collector, Warnings& warnings);

}  // namespace plaza::maps::tiled
