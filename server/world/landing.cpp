#include "world/landing.hpp"

#include "core/text.hpp"
#include "world/gates.hpp"

namespace plaza::world {
namespace {

/// Empty if it names nothing here.
std::vector<Tile> tiles_named(const RoomState& state, const protocol::Arrival& arrival) {
  const auto& grid = state.grid();
  if (arrival.at && grid.contains(*arrival.at)) {
    if (const auto tile = grid.nearest_walkable(*arrival.at)) return {*tile};
  }
  const auto entry = state.plan->entries.find(fold(arrival.entry.value_or("")));
  return entry == state.plan->entries.end() ? std::vector<Tile>{} : entry->second;
}

Tile foothold_of(const nav::Grid& grid, const std::vector<Tile>& tiles) {
  const Tile best = tiles.empty() ? Tile{} : tiles.front();
  return grid.nearest_walkable(best).value_or(best);
}

bool is_cut_off(const RoomState& state, Tile tile) {
  const auto& grid = state.grid();
  const auto leads_there = [&](const std::vector<Tile>& tiles) {
    const auto is_joined = [&](Tile start) {
      return grid.walkable(start) && grid.region(start) == grid.region(tile);
    };
    // Hunting for a foothold is dear, and an owner can wall in thousands of these tiles.
    return std::ranges::any_of(tiles, is_joined) ||
           (!tiles.empty() && is_joined(foothold_of(grid, tiles)));
  };
  return !leads_there(state.plan->spawn) &&
         std::ranges::none_of(state.plan->entries,
                              [&](auto& entry) { return leads_there(entry.second); });
}

}  // namespace

Landing landing_of(const RoomState& state, const Spots& spots, const Player& newcomer,
                   const WayIn& way) {
  const auto& grid = state.grid();
  const auto& spawn = state.plan->spawn;
  const auto ground = state.ground_of(newcomer);
  auto granted = tiles_named(state, way.granted);
  std::erase_if(granted, [&](Tile tile) { return ground.is_closed(tile); });
  if (granted.empty() || (way.returns && is_cut_off(state, granted.front()))) granted = spawn;

  const auto asked = tiles_named(state, way.asked);
  const auto leads_there = [&](const std::vector<Tile>& start) {
    return can_walk(state, newcomer, foothold_of(grid, start), foothold_of(grid, asked));
  };
  const bool from_granted = !asked.empty() && leads_there(granted);
  const bool from_spawn = !asked.empty() && !from_granted && granted != spawn && leads_there(spawn);
  if (!from_granted && !from_spawn) return {spots.first_free(granted, newcomer)};
  if (state.rules().arrive_on_foot) {
    return {spots.first_free(from_granted ? granted : spawn, newcomer), foothold_of(grid, asked)};
  }
  // An entry's tiles may lie on both sides of a wall.
  const Tile tile = spots.first_free(asked, newcomer);
  const Tile best = foothold_of(grid, asked);
  return {can_walk(state, newcomer, best, tile) ? tile : spots.first_free({&best, 1}, newcomer)};
}

}  // namespace plaza::world
