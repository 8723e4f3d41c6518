#include "world/seats.hpp"

namespace plaza::world {

bool Seats::occupied(Tile tile, const Player& player) const {
  const bool own = player.sits && player.walk.goal() == tile;
  return !own && state_.plan->seats.contains(tile) && spots_.taken(tile, player);
}

std::optional<Tile> Seats::facing(Tile tile, const Player& player) const {
  const auto seat = state_.plan->seats.find(tile);
  if (seat == state_.plan->seats.end() || occupied(tile, player)) return std::nullopt;
  return seat->second;
}

}  // namespace plaza::world
