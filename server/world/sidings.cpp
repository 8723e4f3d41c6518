#include "world/sidings.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace plaza::world {
namespace {

constexpr std::size_t most_tiles_tried = 512;

using Tiles = boost::unordered_flat_set<Tile, TileHash>;

struct Visit {
  Tile tile;
  Tile came_from;
  /// Whether the way here, from the one who is met, leads over the mover.
  bool is_behind_mover = false;
};

}  // namespace

std::optional<Siding> find_siding(const Standoff& standoff, const TileTest& can_cross,
                                  const TileTest& can_wait_on) {
  const Tiles link{standoff.link.begin(), standoff.link.end()};
  Tiles seen{standoff.met};
  std::vector<Visit> visits{{standoff.met, standoff.met}};
  // A ring has no fork, but there one can step back and go the other way round.
  std::optional<Siding> step_back;
  for (std::size_t next = 0; next < std::min(visits.size(), most_tiles_tried); ++next) {
    const auto [tile, came_from, is_behind_mover] = visits[next];
    std::vector<Tile> side_ways;
    for (const Tile step : {Tile{0, -1}, Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}}) {
      const Tile side{tile.x + step.x, tile.y + step.y};
      if (side == came_from || !can_cross(side)) continue;
      const bool is_mover = side == standoff.mover;
      if (seen.insert(side).second) visits.push_back({side, tile, is_behind_mover || is_mover});
      if (!is_mover && !link.contains(side) && can_wait_on(side)) side_ways.push_back(side);
    }
    const bool is_between = link.contains(tile) && !is_behind_mover;
    if (is_between && !side_ways.empty()) return Siding{.wait_on = side_ways[0]};
    if (side_ways.size() >= 2) return Siding{!is_behind_mover, side_ways[0], side_ways[1]};
    if (next == 0 && !side_ways.empty()) step_back = Siding{.wait_on = side_ways[0]};
  }
  return step_back;
}

}  // namespace plaza::world
