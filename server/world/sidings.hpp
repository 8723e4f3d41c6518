#pragma once

#include <functional>
#include <optional>
#include <span>

#include "world/plan.hpp"

namespace plaza::world {

/// A niche or side way, in which one of two lets the other by.
struct Siding {
  /// Otherwise it is the one at the lane's end who waits.
  bool first_waits = false;
  Tile wait_on;
  /// Where the other must go first, if the fork is behind them.
  std::optional<Tile> back_off_to;
};

using TileTest = std::function<bool(Tile)>;

/// For two who stand at the ends of `lane`: at a fork between them, or else at the nearest within a
/// few hundred tiles. It is only a proposal: planning the walks shows whether it serves.
[[nodiscard]] std::optional<Siding> find_siding(std::span<const Tile> lane,
                                                const TileTest& can_cross,
                                                const TileTest& can_wait_on);

}  // namespace plaza::world
