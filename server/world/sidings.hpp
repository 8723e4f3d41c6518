#pragma once

#include <functional>
#include <optional>
#include <span>

#include "world/plan.hpp"

namespace plaza::world {

/// Two who want past each other.
struct Standoff {
  Tile mover;
  Tile met;
  /// The mover's way up to the one they meet.
  std::span<const Tile> link;
};

/// Where one of them lets the other by.
struct Siding {
  bool mover_waits = false;
  Tile wait_on;
  /// Where the other must go first, if the siding is behind them.
  std::optional<Tile> back_off_to;
};

using TileTest = std::function<bool(Tile)>;

/// At the fork that is nearest to the one who is met, within a few hundred tiles. It is only a
/// proposal: planning the walks shows whether it serves.
[[nodiscard]] std::optional<Siding> find_siding(const Standoff& standoff, const TileTest& can_cross,
                                                const TileTest& can_wait_on);

}  // namespace plaza::world
