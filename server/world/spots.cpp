#include "world/spots.hpp"

#include <bitset>
#include <cmath>
#include <queue>
#include <tuple>

#include "world/gates.hpp"

namespace plaza::world {
namespace {

/// How far from a goal a free tile is looked for. That holds a crowd of 4,225.
constexpr int spread_radius = 32;
constexpr int spread_side = 2 * spread_radius + 1;

int squared_distance(Tile a, Tile b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

}  // namespace

void Spots::count(Tile tile, int more) {
  auto& claims = claims_[tile];
  claims += more;
  if (claims == 0) claims_.erase(tile);
  const auto& limits = state_.plan->places.limits();
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (limits[i].tiles.contains(tile)) occupants_[i] += more;
  }
}

void Spots::recount() {
  claims_.clear();
  occupants_.assign(state_.plan->places.limits().size(), 0);
  for (const auto& [id, player] : state_.players) claim(player.walk.goal());
}

bool Spots::has_no_room(std::size_t limit, std::optional<Tile> own) const {
  const auto& [capacity, tiles, rectangles] = state_.plan->places.limits()[limit];
  return std::cmp_greater_equal(occupants_[limit], capacity) && !(own && tiles.contains(*own));
}

bool Spots::is_full(Tile tile, const Player& player) const {
  const auto& limits = state_.plan->places.limits();
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (limits[i].tiles.contains(tile) && has_no_room(i, player.walk.goal())) return true;
  }
  return false;
}

nav::TileSet Spots::full_tiles(std::optional<Tile> own) const {
  const auto& limits = state_.plan->places.limits();
  std::vector<nav::Rectangle> full;
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (has_no_room(i, own)) std::ranges::copy(limits[i].rectangles, std::back_inserter(full));
  }
  return nav::TileSet::of_rectangles(full);
}

nav::TileSet Spots::full_tiles(const Player& player) const {
  return full_tiles(player.walk.goal());
}

bool Spots::taken(Tile tile, std::optional<Tile> own) const {
  const auto claims = claims_.find(tile);
  return claims != claims_.end() && claims->second > (tile == own ? 1 : 0);
}

bool Spots::taken(Tile tile, const Player& player) const { return taken(tile, player.walk.goal()); }

Tile Spots::free_near(Tile goal, const Player& player) const {
  return free_near(goal, player.tile(state_.now), player.walk.goal(), player);
}

bool Spots::is_clear(Tile tile, PlayerId player) const {
  return state_.traffic.fits(player, {tile, state_.now}, 0, state_.now);
}

Tile Spots::free_near(Tile goal, Tile from, std::optional<Tile> own, const Player& player) const {
  const auto ground = state_.ground_of(player);
  const auto full = full_tiles(own);
  // It spreads from tile to tile, so that it never ends behind a wall.
  using Candidate = std::tuple<int, int, int, int>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  std::bitset<std::size_t{spread_side} * spread_side> seen;
  const auto consider = [&](Tile tile) {
    const Tile offset{tile.x - goal.x + spread_radius, tile.y - goal.y + spread_radius};
    if (std::min(offset.x, offset.y) < 0 || std::max(offset.x, offset.y) >= spread_side) return;
    auto was_seen = seen[offset.y * spread_side + offset.x];
    if (was_seen || !ground.walkable(tile)) return;
    was_seen = true;
    candidates.emplace(squared_distance(tile, goal), squared_distance(tile, from), tile.x, tile.y);
  };

  consider(goal);
  while (!candidates.empty()) {
    const Tile tile{std::get<2>(candidates.top()), std::get<3>(candidates.top())};
    candidates.pop();
    if (!taken(tile, own) && !full.contains(tile) && !state_.plan->doors.contains(tile) &&
        !state_.plan->seats.contains(tile) && (own || is_clear(tile, player.id))) {
      return tile;
    }
    for (const Tile side : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
      consider({tile.x + side.x, tile.y + side.y});
    }
  }
  return goal;
}

Tile Spots::first_free(std::span<const Tile> tiles, const Player& newcomer) const {
  const auto ground = state_.ground_of(newcomer);
  const auto full = full_tiles(std::nullopt);
  for (const Tile tile : tiles) {
    if (ground.walkable(tile) && !claims_.contains(tile) && !full.contains(tile) &&
        is_clear(tile, newcomer.id))
      return tile;
  }
  const Tile first = tiles.empty() ? Tile{} : tiles.front();
  Tile best = state_.grid().nearest_walkable(first).value_or(first);
  if (ground.is_closed(best)) {
    const auto way = way_out(state_, newcomer, best);
    if (!way.empty()) best = way.back();
  }
  return free_near(best, best, std::nullopt, newcomer);
}

Tile Spots::clear_tile_round(Tile tile, const Player& player) const {
  const auto ground = state_.ground_of(player);
  for (int ring = 0; ring <= spread_radius; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Tile other{tile.x + x, tile.y + y};
        if (ground.walkable(other) && is_clear(other, player.id)) return other;
      }
    }
  }
  return tile;
}

std::optional<Tile> Spots::way_off(Tile blocked, const Player& player) const {
  const auto& grid = state_.grid();
  const auto& spawn = state_.plan->spawn;
  const auto main_region = spawn.empty() ? 0 : grid.region(spawn.front());
  const auto rank = [&](Tile tile) {
    return std::tuple{grid.region(tile) != main_region, taken(tile, player),
                      std::sqrt(squared_distance(tile, blocked)) * grid.factor(tile)};
  };
  const auto ways = steps_from(blocked, state_.ground_of(player));
  if (ways.empty()) return std::nullopt;
  return std::ranges::min(ways, {}, rank);
}

}  // namespace plaza::world
