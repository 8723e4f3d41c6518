// Who is in a room: their coming and going, and who they are.

#include "world/place_news.hpp"
#include "world/room.hpp"

namespace plaza::world {
namespace {

/// Holds a tile for a player, who may be here already.
PlayerId stand_in_for(PlayerId id) { return PlayerId{-number_of(id)}; }

protocol::Changed profile_of(const Player& player) {
  return {player.id, player.identity.name, player.identity.look, player.identity.role,
          player.identity.takes_calls};
}

}  // namespace

Player Room::player_of(const Newcomer& newcomer) const {
  Player player{newcomer.id, newcomer.identity, {{}, state_.now}};
  player.game = newcomer.game;
  player.closed = state_.plan->places.closed_to(player.clearance());
  return player;
}

Effects Room::hold_tile(Time now, const Newcomer& newcomer, bool& held) {
  catch_up(now);
  auto player = player_of(newcomer);
  player.id = stand_in_for(newcomer.id);
  const auto landing = landing_of(state_, spots_, player, newcomer.way);
  held = spots_.is_clear(landing.tile, player.id);
  if (held) {
    held_tiles_[newcomer.id] = landing;
    walking_.stand(player.id, {landing.tile, now});
  }
  return std::exchange(state_.effects, {});
}

void Room::release_tile(PlayerId id) {
  if (held_tiles_.erase(id) > 0) state_.traffic.release(stand_in_for(id));
}

Effects Room::enter(Time now, Newcomer newcomer) {
  catch_up(now);
  auto entering = player_of(newcomer);
  const auto held = held_tiles_.find(newcomer.id);
  // An edit, or a gate, may have taken that tile since.
  const bool has_tile =
      held != held_tiles_.end() && state_.ground_of(entering).walkable(held->second.tile);
  const auto kept = has_tile ? held->second : Landing{};
  release_tile(newcomer.id);
  const auto [tile, goal] = has_tile ? kept : landing_of(state_, spots_, entering, newcomer.way);
  entering.heard = std::move(newcomer.heard);
  entering.doors_open_at = newcomer.doors_open_at;
  chat_.catch_up(entering);
  ++state_.people;
  auto& player = admit(std::move(entering), tile, newcomer.sight, {});
  if (state_.people == 1) townsfolk_.review();
  if (newcomer.journey) journeys_.carry_on(player, std::move(*newcomer.journey));
  if (goal) walking_.move(player, {}, {*goal, true});
  return std::exchange(state_.effects, {});
}

Player& Room::admit(Player entering, Tile tile, std::optional<int> sight, RequestId re) {
  entering.walk = {tile, state_.now};
  spots_.claim(tile);
  entering.sits = seats_.facing(tile, entering);
  const auto id = entering.id;
  auto& player = state_.players.emplace(id, std::move(entering)).first->second;
  sight_.add(player, sight);
  state_.blockers.add(player);

  auto audience = sight_.audience(player);
  audience.except.push_back(id);
  state_.effects.notices.push_back(
      {{re, protocol::Entered{player.on_wire()}}, std::move(audience)});
  for (const auto blocker : state_.blockers.of(player.identity.person)) {
    state_.tell(Audience::only(blocker),
                protocol::Blocks{state_.blockers.blocked_by(state_.players.at(blocker))});
  }
  crossings_.begin(player, true);
  contacts_.begin(player);
  if (state_.traffic.is_on()) walking_.stand(id, player.walk);
  journeys_.alert_followers(player);
  calls_.review(player);
  return player;
}

Effects Room::resume(Time now, PlayerId id, std::optional<int> sight) {
  return with(now, id, [&](Player& player) {
    walking_.drop_answer(player);
    journeys_.drop_answer(player);
    sight_.add(player, sight);
  });
}

Effects Room::leave(Time now, PlayerId id, protocol::LeaveReason reason,
                    std::optional<Journey>* journey) {
  return with(now, id, [&](Player& player) {
    auto unfinished = journeys_.remove(player, reason);
    if (journey != nullptr) *journey = std::move(unfinished);
    const bool was_last = state_.people == 1 && !player.is_character;
    dismiss(player, reason, game_.take_transfer(id));
    if (was_last) townsfolk_.review();
  });
}

void Room::dismiss(Player& player, protocol::LeaveReason reason, RequestId re) {
  const auto id = player.id;
  if (player.is_character) journeys_.remove(player, reason);
  walking_.remove(player);
  crossings_.remove(player);
  contacts_.remove(player);
  calls_.remove(player);
  state_.blockers.remove(player);
  auto audience = sight_.audience(player);
  audience.except.push_back(id);
  state_.effects.notices.push_back({{re, protocol::Left{id, reason}}, std::move(audience)});

  if (!player.is_character) heat_.add(player.walk, state_.now);
  if (!player.is_character) --state_.people;
  spots_.release(player.walk.goal());
  // Out of the players first, as the sight may start over with those who remain.
  const auto gone = state_.players.extract(id);
  sight_.remove(gone.mapped());
  state_.timers.clear(id);
}

void Room::review_clearance(Player& player, Clearance before) {
  tell_of_changed_clearance(state_, player, before);
  player.closed = state_.plan->places.closed_to(player.clearance());
  walking_.review_gates(player);
  journeys_.replan(player);
  calls_.review(player);
}

void Room::set_identity(Player& player, Identity identity) {
  state_.blockers.remove(player);
  const auto before = std::exchange(player.identity, std::move(identity));
  state_.blockers.add(player);
  journeys_.alert_followers(player);
  if (before.role == player.identity.role && before.tags == player.identity.tags)
    return calls_.review(player);
  review_clearance(player, {before.role, before.tags, player.game.lent_tags});
}

Effects Room::identify(Time now, PlayerId id, Identity identity) {
  return with(now, id, [&](Player& player) {
    const auto shown = [](const Identity& who) {
      return std::tie(who.name, who.look, who.role, who.takes_calls);
    };
    const bool same = shown(player.identity) == shown(identity);
    set_identity(player, std::move(identity));
    if (!same) state_.tell(sight_.audience(player), profile_of(player));
  });
}

Effects Room::change_profile(Time now, PlayerId id, RequestId re, Identity identity) {
  return with(now, id, [&](Player& player) {
    set_identity(player, std::move(identity));
    state_.answer(id, re, sight_.audience(player), profile_of(player));
  });
}

Effects Room::change_blocks(Time now, PlayerId id, RequestId re, Identity identity) {
  return with(now, id, [&](Player& player) {
    set_identity(player, std::move(identity));
    state_.answer(id, re, Audience::only(id), protocol::Blocks{state_.blockers.blocked_by(player)});
  });
}

Effects Room::change_voice(Time now, PlayerId id, RequestId re, bool takes_calls) {
  return with(now, id, [&](Player& player) {
    state_.answer(id, re, Audience::only(id), protocol::Done{});
    if (player.identity.takes_calls == takes_calls) return calls_.repeat(player, false);
    player.identity.takes_calls = takes_calls;
    state_.tell(sight_.audience(player), profile_of(player));
    calls_.review(player);
  });
}

Effects Room::repeat_call(Time now, PlayerId id) {
  return with(now, id, [&](const Player& player) { calls_.repeat(player, true); });
}

protocol::Welcome Room::welcome(PlayerId id, bool with_whispers) const {
  const auto& player = state_.players.at(id);
  protocol::Welcome welcome{.you = id,
                            .role = player.identity.role,
                            .now = state_.now,
                            .history = chat_.history(player, with_whispers),
                            .blocked = state_.blockers.blocked_by(player),
                            .sight = sight_.limit(player),
                            .data = game_.data(),
                            .secret = player.game.secret};
  const auto seen = sight_.seen_by(player);
  welcome.players.reserve(seen.size());
  for (const auto* other : seen) welcome.players.push_back(other->on_wire());
  return welcome;
}

}  // namespace plaza::world
