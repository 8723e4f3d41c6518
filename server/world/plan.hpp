#pragma once

// What a room is made from, beside its grid.

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "plaza/nav/options.hpp"
#include "world/places.hpp"

namespace plaza::world {

using nav::Tile;
using protocol::Crowd;
using protocol::RequestId;

struct TileHash {
  std::size_t operator()(Tile tile) const {
    return std::size_t{static_cast<std::uint32_t>(tile.y)} * 4099 +
           static_cast<std::uint32_t>(tile.x);
  }
};

template <class T>
using ByTile = boost::unordered_flat_map<Tile, T, TileHash>;

/// Where a door leads.
struct Destination {
  /// Empty for the same room.
  std::string room;
  /// Empty for the spawn.
  std::string entry;
  /// Otherwise the entry counts only as what a client asks for.
  bool grants = true;

  friend auto operator<=>(const Destination&, const Destination&) = default;
};

struct Rules {
  /// Tiles a second at factor 1.
  double speed = 4;
  nav::Terrain terrain = nav::Terrain::cheapest;
  /// Whether a walk to a tile that is taken ends on the nearest free one.
  bool spread = false;
  std::size_t search_budget = SIZE_MAX;
  double nearby_tiles = 6;
  /// How long chat is shown to those who come later.
  Millis keep_chat = std::chrono::hours{24};
  /// Whether a newcomer walks to the tile or entry that they ask for.
  bool arrive_on_foot = false;
  Crowd crowd = Crowd::pass;
  std::size_t characters = SIZE_MAX;
  /// Whether browsers can call each other.
  bool calls = true;
  bool meetings_elsewhere = false;

  friend bool operator==(const Rules&, const Rules&) = default;
};

struct Plan {
  Rules rules;
  /// The best tile first, as in an entry.
  std::vector<Tile> spawn;
  /// By name, in lower case.
  std::map<std::string, std::vector<Tile>, std::less<>> entries;
  /// The tiles of one door share theirs.
  ByTile<std::shared_ptr<const Destination>> doors;
  /// The step that whoever sits there looks along.
  ByTile<Tile> seats;
  /// Tiles of one quiet area have the same number.
  ByTile<std::size_t> quiet_areas;
  /// What all of the above was made from.
  Places places;

  [[nodiscard]] std::optional<std::size_t> quiet_area_at(Tile tile) const {
    const auto area = quiet_areas.find(tile);
    return area == quiet_areas.end() ? std::nullopt : std::optional{area->second};
  }
};

}  // namespace plaza::world
