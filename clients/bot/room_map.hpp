#pragma once

#include <random>
#include <string>
#include <vector>

#include "bot/endpoint.hpp"
#include "plaza/nav/grid.hpp"

namespace plaza::bot {

using nav::Tile;
using Random = std::mt19937;

/// A room, as far as bots need to know it.
struct RoomMap {
  std::string room;
  nav::Grid grid;
  std::vector<Tile> doors;

  /// A walkable tile that is no door, at most `reach` from `centre` each way. It is in the region
  /// of `centre`, if that has one. Gives `centre` where none turns up.
  [[nodiscard]] Tile pick(Tile centre, int reach, Random& random) const;
  /// A tile of the largest region, as far as a sample tells.
  [[nodiscard]] Tile in_largest_region(Random& random) const;
};

/// The ids of the rooms that anyone may enter. Throws SetupError.
[[nodiscard]] std::vector<std::string> fetch_open_rooms(const Endpoint& endpoint);
/// Throws SetupError.
[[nodiscard]] RoomMap fetch_room_map(const Endpoint& endpoint, const std::string& room);

}  // namespace plaza::bot
