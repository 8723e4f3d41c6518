#include "world/sidings.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace plaza::world {
namespace {

constexpr std::size_t most_tiles_beyond_the_lane = 512;

struct Visit {
  Tile tile;
  Tile came_from;
  bool is_nearer_first = false;
  bool is_between = false;
};

}  // namespace

std::optional<Siding> find_siding(std::span<const Tile> lane, const TileTest& can_cross,
                                  const TileTest& can_wait_on) {
  const boost::unordered_flat_set<Tile, TileHash> in_lane{lane.begin(), lane.end()};
  auto seen = in_lane;
  std::vector<Visit> visits;
  visits.reserve(lane.size());
  for (auto index = lane.size(); index-- > 0;) {
    visits.push_back({lane[index], lane[index], 2 * index + 1 < lane.size(),
                      index > 0 && index + 1 < lane.size()});
  }
  // A ring has no fork, but there one can step back and go the other way round.
  std::optional<Siding> step_back;
  const auto most = lane.size() + most_tiles_beyond_the_lane;
  for (std::size_t next = 0; next < std::min(visits.size(), most); ++next) {
    const auto [tile, came_from, is_nearer_first, is_between] = visits[next];
    std::vector<Tile> side_ways;
    for (const Tile step : {Tile{0, -1}, Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}}) {
      const Tile side{tile.x + step.x, tile.y + step.y};
      if (side == came_from || in_lane.contains(side) || !can_cross(side)) continue;
      if (seen.insert(side).second) visits.push_back({side, tile, is_nearer_first});
      if (can_wait_on(side)) side_ways.push_back(side);
    }
    if (side_ways.empty()) continue;
    if (is_between) return Siding{.first_waits = is_nearer_first, .wait_on = side_ways[0]};
    // The fork is behind the nearer one. They back into one side way, and let the other into a
    // second.
    if (side_ways.size() >= 2) {
      return Siding{
          .first_waits = !is_nearer_first, .wait_on = side_ways[0], .back_off_to = side_ways[1]};
    }
    if (next == 0) step_back = Siding{.wait_on = side_ways[0]};
  }
  return step_back;
}

}  // namespace plaza::world
