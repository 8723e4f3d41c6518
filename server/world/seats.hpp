#pragma once

#include <optional>

#include "world/spots.hpp"

namespace plaza::world {

/// A seat belongs to the first player whose walk ends on it, from the moment that the walk begins.
class Seats {
 public:
  Seats(const RoomState& state, const Spots& spots) : state_{state}, spots_{spots} {}

  /// Whether this is a seat that someone else has.
  [[nodiscard]] bool occupied(Tile tile, const Player& player) const;

  /// Where the player would look if their next walk ended on this tile; nothing if they'd stand.
  [[nodiscard]] std::optional<Tile> facing(Tile tile, const Player& player) const;

 private:
  const RoomState& state_;
  const Spots& spots_;
};

}  // namespace plaza::world
