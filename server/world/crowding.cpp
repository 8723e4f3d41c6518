// What other players do to walks, where they don't pass through one another.

#include "world/walking.hpp"

namespace plaza::world {
namespace {

/// One who is closely followed may have to go on a little before they can turn.
constexpr std::size_t most_steps_before_turning = 3;

}  // namespace

void Walking::begin(Player& player, NewWalk next) {
  const bool was_planned = next.planned;
  const bool leaves =
      next.chosen && !player.is_character && state_.plan->doors.contains(next.walk.goal());
  player.chose_walk = next.chosen;
  listener_.begin(player, std::move(next));
  if (!state_.traffic.is_on()) return;

  state_.traffic.reserve(player.id, player.walk, state_.now, leaves);
  if (leaves) {
    state_.timers.set(player.id, Due::overstay, player.walk.end() + Traffic::overstay);
  } else {
    state_.timers.clear(player.id, Due::overstay);
  }
  if (!was_planned) make_way_for(player.id, player.walk, leaves);
}

void Walking::stand(PlayerId id, const Walk& walk) {
  state_.traffic.reserve(id, walk, state_.now);
  make_way_for(id, walk);
}

void Walking::make_way_for(PlayerId id, const Walk& walk, bool leaves) {
  for (const auto other : state_.traffic.clashes(id, walk, state_.now, leaves)) {
    const auto found = state_.players.find(other);
    if (found != state_.players.end()) mend(found->second);
  }
}

bool Walking::can_be_cleared(const Player& player, const Walk& walk, std::size_t from) const {
  // Two who both must leave their tile would each make way for the other without end.
  const auto has_no_choice = [this](PlayerId id) {
    const auto other = state_.players.find(id);
    if (other == state_.players.end()) return false;
    const auto& theirs = other->second.walk;
    return other->second.shown_out_by > state_.now ||
           !state_.ground_of(other->second).walkable(theirs.tile(theirs.next_stop(state_.now)));
  };
  return state_.traffic.fits(player.id, walk, from, state_.now) &&
         std::ranges::none_of(state_.traffic.clashes(player.id, walk, state_.now), has_no_choice);
}

void Walking::mend(Player& player) {
  const auto ahead = player.walk.next_stop(state_.now);
  // Whoever can't be changed is in nobody's way, so this comes to an end.
  if (ahead == player.walk.steps()) return;
  if (player.shown_out_by > state_.now)
    return state_.traffic.is_solid() ? show_out(player) : void();

  const auto detour = detours_.find(player.id);
  const bool is_spoilt = detour != detours_.end();
  NewWalk next{
      .walk = player.walk.cut(state_.now, ahead), .chosen = player.chose_walk, .planned = true};
  const Tile goal = player.walk.goal();
  // An edit's detour is being searched, and a door is only for one who chose it.
  const bool may_go_on = !is_spoilt && (next.chosen || !state_.plan->doors.contains(goal));
  const auto rest = player.walk.tiles_from(ahead);
  if (may_go_on && plan_along(next.walk, player, rest, false) == nav::Status::found)
    return begin(player, std::move(next));
  if (!state_.traffic.is_solid()) return;
  if (may_go_on && next.chosen && !is_searching(player))
    planner_.remember_wish(player, {.path = rest, .place = player.will_use});
  halt(player, halted(player, ahead));
  if (!is_spoilt) listener_.walk_failed(player, false);
}

nav::Status Walking::plan_along(Walk& begun, const Player& player, std::span<const Tile> path,
                                bool nearest) {
  auto proposal = planner_.propose(begun, player, path, nearest);
  for (auto& [id, walk, chosen, fulfils_wish, place] : proposal.accords) {
    if (fulfils_wish) planner_.forget_wish(id);
    begin(state_.players.at(id),
          {.walk = std::move(walk), .chosen = chosen, .place = std::move(place), .planned = true});
  }
  begun = std::move(proposal.walk);
  return proposal.status;
}

nav::Status Walking::go_round_others(Player& player, const PathRequest& request, NewWalk& next) {
  const auto& path = request.result.path;
  const auto first = first_free_step(player);
  const auto detour = detours_.find(player.id);
  const auto wall = detour == detours_.end() ? std::nullopt : detour->second.wall;
  const auto last = std::min(wall.value_or(player.walk.steps()), first + most_steps_before_turning);

  auto status = nav::Status::no_path;
  for (auto turn = first; turn <= std::max(first, last) && status != nav::Status::over_budget;
       ++turn) {
    auto walk = player.walk.cut(state_.now, turn);
    if (!state_.grid().walkable(walk.goal()) && walk.goal() == path.front() && path.size() > 1) {
      // The step off a new wall can't be planned, and so must fit as it is.
      const auto in_wall = walk.steps();
      walk.extend(std::span{path}.subspan(1, 1), state_.grid(), state_.speed_of(player));
      if (!state_.traffic.fits(player.id, walk, in_wall, state_.now)) break;
    } else {
      next.planned = true;
    }
    status = plan_along(walk, player, path, request.nearest);
    if (status == nav::Status::found) {
      next.walk = std::move(walk);
      return status;
    }
    // Going on helps only someone for whom others have planned, and isn't worth it to be polite.
    if (!state_.traffic.is_solid() || spots_.taken(path.back(), player) ||
        !state_.traffic.is_wanted_later(player.id, walk))
      break;
  }
  // A polite walk that passes through others spoils none of theirs.
  next.planned = true;
  return state_.traffic.is_solid() ? status : nav::Status::found;
}

void Walking::rejoin_traffic() {
  if (!state_.traffic.is_on()) return;
  std::map<PlayerId, Player*> in_order;
  for (auto& [id, player] : state_.players) in_order[id] = &player;
  for (const auto& [id, player] : in_order) {
    const auto ahead = player->walk.next_stop(state_.now);
    const auto rest = player->walk.cut(state_.now, ahead);
    if (ahead < player->walk.steps()) detours_.try_emplace(id, Detour{player->walk.goal()});
    if (state_.traffic.is_solid() && !state_.traffic.fits(id, rest, 0, state_.now)) {
      halt(*player, placed(*player, rest.goal()));
    } else if (ahead < player->walk.steps()) {
      halt(*player, {rest});
    } else {
      state_.traffic.reserve(id, rest, state_.now);
    }
  }
}

}  // namespace plaza::world
