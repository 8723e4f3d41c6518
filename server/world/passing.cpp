// In a solid room, two who stand in each other's way pass where the corridor has a side way.

#include "world/crowd_planner.hpp"

namespace plaza::world {
namespace {

/// Long enough for the other to see what is wanted, and click too.
constexpr std::chrono::seconds wish_lasts{10};

/// Whoever wants the nearest tile is content beside their goal, diagonally too.
constexpr double near_enough = 1.5;

}  // namespace

void CrowdPlanner::remember_wish(const Player& player, Wish wish) {
  const bool is_served = wish.nearest && shortfall(player.walk, wish.path.back()) < near_enough;
  if (!state_.traffic.is_solid() || is_served) return;
  wish.until = wish.persists ? Time::max() : std::max(player.walk.end(), state_.now) + wish_lasts;
  wishes_[player.id] = std::move(wish);
}

const Player* CrowdPlanner::oncoming(const Walk& begun, const Player& player,
                                     std::span<const Tile> path) {
  std::erase_if(wishes_, [this](const auto& entry) { return entry.second.until < state_.now; });
  const auto is_tile_of_mover = [&](Tile tile) {
    return tile == begun.goal() || tile == player.walk.goal();
  };
  const auto spots = spots_on(path, player);
  const Player* nearest = nullptr;
  auto nearest_spot = spots.end();
  for (const auto& [id, wish] : wishes_) {
    const auto& other = state_.players.at(id);
    const auto spot = std::ranges::find(spots, other.walk.goal());
    if (spot >= nearest_spot || other.game.frozen || !can_be_moved(other) ||
        std::ranges::none_of(wish.path, is_tile_of_mover)) {
      continue;
    }
    nearest = &other;
    nearest_spot = spot;
  }
  return nearest;
}

std::optional<Siding> CrowdPlanner::siding_for(const Party& first, const Party& last,
                                               std::span<const Tile> path) const {
  const Tile from = first.walk.goal();
  const Tile to = last.walk.goal();
  const auto end = std::ranges::find(path, to);
  const auto own = std::find(path.begin(), end, from);
  std::vector<Tile> lane{from};
  // A walk that is being mended may have waits, and steps aside and back.
  for (const Tile tile : std::span{own == end ? path.begin() : own, end + 1}) {
    if (lane.size() >= 2 && lane.end()[-2] == tile) lane.pop_back();
    if (lane.back() != tile) lane.push_back(tile);
  }
  const auto can_cross = [&](Tile tile) {
    return state_.ground_of(first.player).walkable(tile) &&
           state_.ground_of(last.player).walkable(tile) && !spots_.taken(tile, first.player);
  };
  return find_siding(lane, can_cross,
                     [&](Tile tile) { return !state_.plan->doors.contains(tile); });
}

bool CrowdPlanner::plan_passing(Party& passer, Party& waiter, const Siding& siding) {
  Traffic::Trial trial{state_.traffic, state_.now};
  for (const auto* party : {&passer, &waiter}) trial.reserve(party->player.id, party->walk);
  const auto send = [&](Party& party, Walk walk, const Traffic::Aim& aim) {
    if (plan(walk, party.player, aim) != nav::Status::found) return false;
    trial.reserve(party.player.id, walk);
    party.walk = std::move(walk);
    return true;
  };
  if ((siding.back_off_to && !send(passer, passer.walk, {*siding.back_off_to})) ||
      !send(waiter, waiter.walk, {siding.wait_on}) || !send(passer, passer.walk, passer.aim) ||
      !send(waiter, waiter.walk, waiter.aim)) {
    return false;
  }
  // Planning one afresh round the other drops needless moves, which may free the other in turn.
  for (auto* party : {&passer, &waiter, &passer}) send(*party, party->begun, {party->walk.goal()});
  return true;
}

std::optional<CrowdPlanner::Proposal> CrowdPlanner::try_passing(const Walk& begun,
                                                                const Player& player,
                                                                std::span<const Tile> path,
                                                                bool nearest) {
  const auto* other = oncoming(begun, player, path);
  if (other == nullptr) return std::nullopt;
  const auto& wish = wishes_.at(other->id);
  const auto& theirs = other->walk;
  Party mover{player, {path.back(), nearest}, begun, begun};
  // It is from the end of their walk that they bar the way.
  Party stander{*other,
                {wish.path.back(), wish.nearest},
                theirs.cut(state_.now, theirs.next_stop(state_.now)),
                theirs.cut(state_.now, theirs.steps())};

  const auto siding = siding_for(mover, stander, path);
  const bool pass = siding && (siding->first_waits ? plan_passing(stander, mover, *siding)
                                                   : plan_passing(mover, stander, *siding));
  if (!pass || shortfall(stander.walk, stander.aim.to) >= shortfall(theirs, stander.aim.to))
    return std::nullopt;
  const bool arrives = stander.walk.goal() == stander.aim.to;
  const Accord accord{.player = other->id,
                      .walk = stander.walk,
                      .chosen = true,
                      .fulfils_wish = arrives,
                      .place = arrives ? wish.place : ""};
  return Proposal{nav::Status::found, mover.walk, {accord}};
}

}  // namespace plaza::world
