// How plugs are cleared is in thresholds.cpp, and how two pass each other, in passing.cpp.

#include "world/crowd_planner.hpp"

#include <cmath>

namespace plaza::world {

nav::Status CrowdPlanner::plan(Walk& begun, const Player& player, const Traffic::Aim& aim) const {
  auto walk = begun;
  const auto status =
      state_.traffic.extend(walk, player, aim, state_.snapshot, state_.rules(), state_.now);
  if (status != nav::Status::found) return status;
  if (spots_.is_full(walk.goal(), player)) return nav::Status::no_path;
  begun = std::move(walk);
  return status;
}

double CrowdPlanner::shortfall(const Walk& walk, Tile goal) {
  return std::hypot(walk.goal().x - goal.x, walk.goal().y - goal.y);
}

std::vector<Tile> CrowdPlanner::spots_on(std::span<const Tile> path, const Player& player) const {
  std::vector<Tile> spots;
  std::ranges::copy_if(path, std::back_inserter(spots),
                       [&](Tile tile) { return spots_.taken(tile, player); });
  return spots;
}

bool CrowdPlanner::can_be_moved(const Player& player) const {
  const bool is_leaving =
      player.chose_walk && state_.plan->doors.contains(player.walk.goal()) &&
      state_.now < std::max(player.walk.end(), player.doors_open_at) + Traffic::overstay;
  return !is_leaving && !is_on_detour_(player.id) && player.shown_out_by <= state_.now;
}

CrowdPlanner::Proposal CrowdPlanner::propose(const Walk& begun, const Player& player,
                                             std::span<const Tile> path, bool nearest) {
  Proposal alone{.walk = begun};
  alone.status = plan(alone.walk, player, {path.back(), nearest});
  const double left =
      alone.status == nav::Status::found ? shortfall(alone.walk, path.back()) : HUGE_VAL;
  if (left == 0 || !state_.traffic.is_solid() || alone.status == nav::Status::over_budget)
    return alone;

  const auto helps = [&](const std::optional<Proposal>& proposal) {
    return proposal && shortfall(proposal->walk, path.back()) < left;
  };
  auto together = try_passing(begun, player, path, nearest);
  for (const bool backs_off : {false, true}) {
    if (!helps(together)) together = try_clearing(begun, player, path, nearest, backs_off);
  }
  return helps(together) ? std::move(*together) : std::move(alone);
}

}  // namespace plaza::world
