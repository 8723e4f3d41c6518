// In a solid room, nobody can plug a door, an entry or the spawn by standing on it.

#include "world/crowd_planner.hpp"

namespace plaza::world {

std::vector<PlayerId> CrowdPlanner::plugs_of(std::span<const Tile> path,
                                             const Player& player) const {
  // A door is the only goal for which another must give up their tile.
  if (!state_.plan->doors.contains(path.back())) path = path.first(path.size() - 1);
  auto plugged = spots_on(path, player);
  std::erase_if(plugged, [&](Tile tile) { return !state_.traffic.is_threshold(tile); });
  std::vector<PlayerId> plugs;
  if (plugged.empty()) return plugs;
  const auto tiles = nav::TileSet::of_tiles(plugged);
  for (const auto& [id, other] : state_.players) {
    if (id != player.id && tiles.contains(other.walk.goal()) && can_be_moved(other))
      plugs.push_back(id);
  }
  std::ranges::sort(plugs);
  return plugs;
}

std::optional<CrowdPlanner::Proposal> CrowdPlanner::try_clearing(const Walk& begun,
                                                                 const Player& player,
                                                                 std::span<const Tile> path,
                                                                 bool nearest, bool backs_off) {
  // Each takes a search of its own.
  constexpr std::size_t most_plugs = 8;
  const auto plugs = plugs_of(path, player);
  if (plugs.empty() || plugs.size() > most_plugs) return std::nullopt;
  Traffic::Trial trial{state_.traffic, state_.now};
  // One who backs off will soon be gone from their tile, like one who leaves.
  trial.reserve(player.id, begun, backs_off);

  Proposal clearing{nav::Status::found, begun};
  const auto way = nav::TileSet::of_tiles(path);
  for (const auto id : plugs) {
    const auto& other = state_.players.at(id);
    auto aside = other.walk.cut(state_.now, other.walk.next_stop(state_.now));
    if (plan(aside, other, {other.walk.goal(), true, way}) != nav::Status::found) continue;
    trial.reserve(id, aside);
    clearing.accords.push_back({id, std::move(aside)});
  }
  const bool gets_by = !clearing.accords.empty() &&
                       plan(clearing.walk, player, {path.back(), nearest}) == nav::Status::found;
  return gets_by ? std::optional{std::move(clearing)} : std::nullopt;
}

}  // namespace plaza::world
