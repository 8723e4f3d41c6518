#include "world/spots.hpp"

#include <bitset>
#include <cmath>
#include <queue>
#include <tuple>

#include "core/text.hpp"

namespace plaza::world {
namespace {

/// How far from a goal a free tile is looked for. That holds a crowd of 4,225.
constexpr int spread_radius = 32;
constexpr int spread_side = 2 * spread_radius + 1;

int squared_distance(Tile a, Tile b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

}  // namespace

void Spots::release(Tile tile) {
  if (--claims_.at(tile) == 0) claims_.erase(tile);
}

bool Spots::taken(Tile tile, std::optional<Tile> own) const {
  const auto claims = claims_.find(tile);
  return claims != claims_.end() && claims->second > (tile == own ? 1 : 0);
}

bool Spots::taken(Tile tile, const Player& player) const { return taken(tile, player.walk.goal()); }

Tile Spots::free_near(Tile goal, const Player& player) const {
  return free_near(goal, player.tile(state_.now), player.walk.goal());
}

Tile Spots::free_near(Tile goal, Tile from, std::optional<Tile> own) const {
  // It spreads from tile to tile, so that it never ends behind a wall.
  using Candidate = std::tuple<int, int, int, int>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  std::bitset<std::size_t{spread_side} * spread_side> seen;
  const auto consider = [&](Tile tile) {
    const Tile offset{tile.x - goal.x + spread_radius, tile.y - goal.y + spread_radius};
    if (std::min(offset.x, offset.y) < 0 || std::max(offset.x, offset.y) >= spread_side) return;
    auto was_seen = seen[offset.y * spread_side + offset.x];
    if (was_seen || !state_.grid().walkable(tile)) return;
    was_seen = true;
    candidates.emplace(squared_distance(tile, goal), squared_distance(tile, from), tile.x, tile.y);
  };

  consider(goal);
  while (!candidates.empty()) {
    const Tile tile{std::get<2>(candidates.top()), std::get<3>(candidates.top())};
    candidates.pop();
    if (!taken(tile, own) && !state_.plan->doors.contains(tile) &&
        !state_.plan->seats.contains(tile)) {
      return tile;
    }
    for (const Tile side : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
      consider({tile.x + side.x, tile.y + side.y});
    }
  }
  return goal;
}

Tile Spots::first_free(std::span<const Tile> tiles) const {
  for (const Tile tile : tiles) {
    if (state_.grid().walkable(tile) && !claims_.contains(tile)) return tile;
  }
  const Tile best = tiles.empty() ? Tile{} : tiles.front();
  const Tile walkable = state_.grid().nearest_walkable(best).value_or(best);
  return free_near(walkable, walkable, std::nullopt);
}

Tile Spots::for_arrival(const protocol::Arrival& arrival) const {
  const auto& plan = *state_.plan;
  const auto& grid = state_.grid();
  if (arrival.at && grid.contains(*arrival.at)) {
    // Naming a tile must not get anyone where they couldn't walk to.
    const auto tile = grid.nearest_walkable(*arrival.at);
    const auto leads_there = [&](const std::vector<Tile>& tiles) {
      return std::ranges::any_of(tiles, [&](Tile start) {
        return grid.region(grid.nearest_walkable(start).value_or(start)) == grid.region(*tile);
      });
    };
    const auto entry_leads_there = [&](const auto& entry) { return leads_there(entry.second); };
    if (tile && (leads_there(plan.spawn) || std::ranges::any_of(plan.entries, entry_leads_there))) {
      return first_free({&*tile, 1});
    }
  }
  const auto entry = plan.entries.find(fold(arrival.entry.value_or("")));
  return first_free(entry == plan.entries.end() || entry->second.empty() ? plan.spawn
                                                                         : entry->second);
}

std::optional<Tile> Spots::way_off(Tile blocked, const Player& player) const {
  const auto& grid = state_.grid();
  const auto& spawn = state_.plan->spawn;
  const auto main_region = spawn.empty() ? 0 : grid.region(spawn.front());
  const auto rank = [&](Tile tile) {
    return std::tuple{grid.region(tile) != main_region, taken(tile, player),
                      std::sqrt(squared_distance(tile, blocked)) * grid.factor(tile)};
  };
  const auto ways = steps_from(blocked, grid);
  if (ways.empty()) return std::nullopt;
  return std::ranges::min(ways, {}, rank);
}

}  // namespace plaza::world
