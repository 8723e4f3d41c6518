#pragma once

#include <optional>
#include <span>

#include "protocol/requests.hpp"
#include "world/room_state.hpp"

namespace plaza::world {

/// Keeps players off one another's spot: the tile that they stand on or are heading for.
class Spots {
 public:
  explicit Spots(const RoomState& state) : state_{state} {}

  void claim(Tile tile) { ++claims_[tile]; }
  void release(Tile tile);
  void release_all() { claims_.clear(); }

  /// Whether it is the spot of anyone but this player.
  [[nodiscard]] bool taken(Tile tile, const Player& player) const;

  /// The closest tile to `goal` that is no door, no seat and nobody else's spot; among equally
  /// close ones, the nearest to the player. In a crowd too large to look through, `goal`.
  [[nodiscard]] Tile free_near(Tile goal, const Player& player) const;

  /// Where a newcomer appears: at the tile or entry that they name if there is such, else at the
  /// spawn; and beside that if it is taken.
  [[nodiscard]] Tile for_arrival(const protocol::Arrival& arrival) const;

  /// The best single step off a blocked tile, if there is any.
  [[nodiscard]] std::optional<Tile> way_off(Tile blocked, const Player& player) const;

 private:
  /// `own` is the spot of the player who asks.
  [[nodiscard]] bool taken(Tile tile, std::optional<Tile> own) const;
  [[nodiscard]] Tile free_near(Tile goal, Tile from, std::optional<Tile> own) const;
  [[nodiscard]] Tile first_free(std::span<const Tile> tiles) const;

  const RoomState& state_;
  ByTile<int> claims_;
};

}  // namespace plaza::world
