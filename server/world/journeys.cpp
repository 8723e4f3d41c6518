#include "world/journeys.hpp"

namespace plaza::world {
namespace {

using Reason = protocol::Unfollowed::Reason;

/// Other rooms change, and a leader goes on, with no word to this room.
constexpr Millis replanning_interval{1000};
/// Two who follow each other would otherwise never rest.
constexpr Millis pursuit_interval{200};
/// Someone who is between two rooms, or a way that a crowd holds, is soon back.
constexpr Millis retry_pause{400};
constexpr int most_misses = 5;
constexpr std::size_t most_refused_doors = 8;
// Each door costs a welcome, and doors that change may lead in a circle.
constexpr Millis pause_after_a_door{100};
constexpr int most_doors = 2000;

/// The same for one who isn't here and one who doesn't let them, so that a block stays private.
Error no_leader() {
  return {ErrorCode::no_player, "That player isn't here, or can't be followed."};
}

Error overtaken() { return {ErrorCode::superseded, "Something newer overtook this move."}; }

}  // namespace

void Journeys::go(Player& player, RequestId re, const protocol::Move& move) {
  if (player.is_character) {
    return state_.refuse(player.id, re, ErrorCode::bad_message, "A character stays in its room.");
  }
  begin(player, {{move.room.value(), move.to, move.nearest.value_or(false)},
                 std::optional<RequestId>{std::in_place, re}});
}

void Journeys::follow(Player& player, RequestId re, PlayerId leader) {
  if (leader == player.id || leader == PlayerId::none) {
    return state_.answer(player.id, re, Audience::only(player.id), no_leader());
  }
  begin(player, {{.leader = leader}, std::optional<RequestId>{std::in_place, re}});
}

void Journeys::begin(Player& player, Trip trip) {
  cancel(player);
  walking_.overtake(player);
  if (trip.journey.leader != PlayerId::none) followers_.emplace(trip.journey.leader, player.id);
  trips_[player.id] = std::move(trip);
  reconsider(player);
}

void Journeys::carry_on(const Player& player, Journey journey) {
  if (journey.leader != PlayerId::none) followers_.emplace(journey.leader, player.id);
  const bool is_lost = ++journey.doors > most_doors;
  trips_[player.id] = {std::move(journey)};
  if (!is_lost) return reconsider_in(player, pause_after_a_door);
  end(player, Reason::no_path, {ErrorCode::no_path, "The way there has too many doors."});
}

std::optional<Journeys::Trip> Journeys::take(PlayerId player) {
  auto found = trips_.extract(player);
  if (!found) return std::nullopt;
  const auto [first, last] = followers_.equal_range(found.mapped().journey.leader);
  const auto own =
      std::find_if(first, last, [&](const auto& pair) { return pair.second == player; });
  if (own != last) followers_.erase(own);
  state_.timers.clear(player, Due::journey);
  // One leg alone could lead them into a room where they don't want to be.
  walking_.forget_wish(player);
  maybe_held_up_.erase(player);
  return std::move(found.mapped());
}

void Journeys::end(const Player& player, Reason reason, const Error& error) {
  const auto trip = take(player.id);
  if (!trip) return;
  const auto own = Audience::only(player.id);
  if (trip->unanswered) return state_.answer(player.id, *trip->unanswered, own, error);
  if (player.is_character)
    return state_.tell(Audience::back_ends(), protocol::Unfollowed{reason, player.id});
  if (trip->journey.leader != PlayerId::none) return state_.tell(own, protocol::Unfollowed{reason});
  if (reason != Reason::moved) state_.tell(own, error);
}

void Journeys::cancel(const Player& player) { end(player, Reason::moved, overtaken()); }

void Journeys::release(PlayerId follower, PlayerId leader) {
  const auto trip = trips_.find(follower);
  if (trip == trips_.end() || trip->second.journey.leader != leader) return;
  end(state_.players.at(follower), Reason::gone, no_leader());
}

std::optional<Journey> Journeys::remove(const Player& player, protocol::LeaveReason reason) {
  questions_.erase(player.id);
  tile_freed();
  std::vector<PlayerId> left_behind;
  for (auto [pair, last] = followers_.equal_range(player.id); pair != last; ++pair) {
    left_behind.push_back(pair->second);
  }
  for (const auto id : left_behind) {
    const auto& follower = state_.players.at(id);
    reason == protocol::LeaveReason::door ? reconsider_in(follower, {})
                                          : end(follower, Reason::gone, no_leader());
  }
  const auto own = trips_.find(player.id);
  if (own == trips_.end()) return std::nullopt;
  const auto& trip = own->second;
  // Its goal was a door.
  const bool is_over = trip.leg.is_last && trip.journey.leader == PlayerId::none && trip.leg.to &&
                       state_.plan->doors.contains(player.tile(state_.now));
  if (!trip.unanswered && !is_over) return take(player.id)->journey;
  cancel(player);
  return std::nullopt;
}

void Journeys::drop_answer(const Player& player) {
  const auto trip = trips_.find(player.id);
  if (trip != trips_.end()) forget_asker(trip->second.unanswered);
}

Asked Journeys::take_request(const Player& player, Trip& trip) {
  return trip.unanswered ? std::exchange(trip.unanswered, std::nullopt)
                         : walking_.take_request(player);
}

void Journeys::reconsider_in(const Player& player, Millis delay) {
  state_.timers.set(player.id, Due::journey, state_.now + delay);
}

void Journeys::reconsider(Player& player) {
  auto& trip = trips_.at(player.id);
  const auto leader = state_.players.find(trip.journey.leader);
  if (leader != state_.players.end()) return pursue(player, trip, leader->second);

  const bool stands =
      trip.leg.to && player.walk.end() <= state_.now && !walking_.is_searching(player);
  const bool is_on_a_door = state_.plan->doors.contains(player.walk.goal());
  if (stands && trip.leg.is_last) return void(take(player.id));
  // Something else has taken the place of their walk.
  if (stands && !is_on_a_door) return walk_failed(player, false);
  ask_the_way(player, trip);
}

void Journeys::ask_the_way(const Player& player, Trip& trip, std::optional<Tile> leaders_goal) {
  if (player.is_character) return end(player, Reason::gone, no_leader());
  trip.leaders_goal.reset();
  trip.ticket = ++tickets_;
  if (!questions_.try_emplace(player.id, trip.ticket).second) return;
  const bool is_under_way = trip.leg.to && trip.journey.leader == PlayerId::none;
  state_.effects.routes.push_back({player.id, trip.ticket,
                                   player.walk.tile(walking_.first_free_step(player)), trip.journey,
                                   is_under_way ? std::optional{trip.leg.revision} : std::nullopt,
                                   leaders_goal, walking_.full_doors(player)});
}

void Journeys::routed(Player& player, std::uint64_t ticket, const Result<Leg>& leg) {
  const auto question = questions_.find(player.id);
  if (question == questions_.end() || question->second != ticket) return;
  questions_.erase(question);
  const auto found = trips_.find(player.id);
  if (found == trips_.end()) return;
  auto& trip = found->second;
  if (trip.ticket != ticket) return reconsider(player);
  if (!leg) return miss(player, trip, leg.error());

  reconsider_in(player, replanning_interval);
  trip.leg.revision = leg->revision;
  if (!leg->to || (leg->to == trip.leg.to && leg->is_last == trip.leg.is_last)) return;
  trip.leg = *leg;
  const protocol::Move move{*leg->to, leg->is_last && trip.journey.nearest};
  walking_.move(player, take_request(player, trip), move);
}

void Journeys::pursue(Player& player, Trip& trip, const Player& leader) {
  if (!leader.identity.findable || leader.identity.blocks(player.identity.person)) {
    return end(player, Reason::gone, no_leader());
  }
  const Tile goal = leader.walk.goal();
  const bool is_walled_off =
      state_.grid().region(goal) != state_.grid().region(player.tile(state_.now));
  if (is_walled_off && !state_.plan->doors.empty() && !player.is_character)
    return ask_the_way(player, trip, goal);
  trip.ticket = 0;
  trip.leg = {};
  trip.journey.doors = 0;
  const bool has_moved = std::exchange(trip.leaders_goal, goal) != goal;
  if (has_moved) walking_.forget_wish(player.id);
  const bool may_get_further = walking_.has_wish(player) && !maybe_held_up_.contains(player.id);
  if (!has_moved && !may_get_further) return;
  if (!has_moved && player.walk.end() > state_.now)
    return reconsider_in(player, player.walk.end() - state_.now);
  const Tile own = player.walk.goal();
  const bool is_beside = std::max(std::abs(own.x - goal.x), std::abs(own.y - goal.y)) == 1;
  if (is_beside && !trip.unanswered && !state_.plan->doors.contains(own)) return;
  trip.last_try = state_.now;
  trip.misses = 0;
  if (state_.traffic.is_solid()) maybe_held_up_.insert(player.id);
  walking_.pursue(player, take_request(player, trip), leader);
}

void Journeys::tile_freed() {
  for (const auto id : std::exchange(maybe_held_up_, {})) {
    const auto due = trips_.at(id).last_try + replanning_interval;
    state_.timers.set(id, Due::journey, std::max(due, state_.now));
  }
}

void Journeys::alert_followers(const Player& leader) {
  for (auto [pair, last] = followers_.equal_range(leader.id); pair != last; ++pair) {
    const auto due = trips_.at(pair->second).last_try + pursuit_interval;
    state_.timers.set(pair->second, Due::journey, std::max(due, state_.now));
  }
}

void Journeys::miss(const Player& player, Trip& trip, const Error& error) {
  const bool may_pass =
      trip.journey.leader != PlayerId::none || error.code == ErrorCode::unavailable;
  if (may_pass && !trip.unanswered && ++trip.misses <= most_misses) {
    return reconsider_in(player, retry_pause);
  }
  const bool is_gone = error.code == ErrorCode::no_player;
  end(player, is_gone ? Reason::gone : Reason::no_path, is_gone ? no_leader() : error);
}

void Journeys::walk_failed(const Player& player, bool was_asked) {
  const auto found = trips_.find(player.id);
  if (found == trips_.end()) return;
  auto& trip = found->second;
  // The request has been answered with the error.
  if (was_asked) return void(take(player.id));
  trip.leg = {};
  trip.leaders_goal.reset();
  if (++trip.misses <= most_misses) return reconsider_in(player, retry_pause);
  end(player, Reason::no_path, {ErrorCode::no_path, "The way there has been closed."});
}

void Journeys::door_refused(const Player& player, const std::string& room) {
  const auto found = trips_.find(player.id);
  if (found == trips_.end()) return;
  auto& trip = found->second;
  trip.journey.avoid.push_back(room);
  trip.leg = {};
  if (trip.journey.avoid.size() <= most_refused_doors) return reconsider_in(player, {});
  end(player, Reason::no_path, {ErrorCode::no_path, "Too many doors on the way stayed shut."});
}

void Journeys::replan(const Player& player) {
  const auto found = trips_.find(player.id);
  if (found == trips_.end()) return;
  found->second.leg = {};
  found->second.leaders_goal.reset();
  reconsider_in(player, std::max(player.shown_out_by - state_.now, Millis{0}));
}

void Journeys::review() {
  maybe_held_up_.clear();
  for (const auto& [id, trip] : trips_) reconsider_in(state_.players.at(id), {});
}

}  // namespace plaza::world
