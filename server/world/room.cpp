#include "world/room.hpp"

#include <climits>
#include <cmath>

#include "world/place_news.hpp"

namespace plaza::world {
namespace {

protocol::Walked last_walk_of(const Player& player, bool placed) {
  protocol::Walked walked{player.id, player.walk_on_wire(),
                          std::round(player.walk.cost() * 1000) / 1000};
  if (placed) walked.placed = true;
  return walked;
}

template <class... Cases>
struct Match : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Match(Cases...) -> Match<Cases...>;

}  // namespace

Room::Room(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot, const Heat::Sparse& heat,
           PlayerId last_character)
    : state_{std::move(plan), std::move(snapshot)},
      heat_{state_.grid(), heat},
      last_character_{last_character} {
  state_.traffic.reset(*state_.plan, state_.grid());
}

void Room::catch_up(Time now) {
  // Each deadline is met at its own time, so a late timer changes nothing.
  while (const auto deadline = state_.timers.take(now)) {
    state_.now = std::max(state_.now, deadline->at);
    auto& player = state_.players.at(deadline->player);
    switch (deadline->what) {
      case Due::join:
        walking_.join_path(player);
        break;
      case Due::halt:
        walking_.halt_at_wall(player);
        break;
      case Due::cell:
        sight_.follow(player);
        break;
      case Due::crossing:
        crossings_.cross(player);
        break;
      case Due::contact:
        contacts_.touch(player);
        break;
      case Due::walk_end:
        crossings_.end(player);
        break;
      case Due::cue:
        townsfolk_.take_cue(player);
        break;
      case Due::overstay:
        walking_.stand(player.id, player.walk);
        break;
      case Due::journey:
        journeys_.reconsider(player);
        break;
      case Due::call:
        calls_.review(player);
        break;
      case Due::arrival:
        arrivals_.arrive(player);
        break;
    }
  }
  state_.now = now;
}

void Room::recycle(Effects done) {
  auto& notices = state_.effects.notices;
  if (!notices.empty() ||
      done.notices.capacity() > std::max<std::size_t>(state_.players.size() / 8, 4))
    return;
  done.notices.clear();
  if (done.notices.capacity() > notices.capacity()) notices.swap(done.notices);
}

Effects Room::advance(Time now) {
  catch_up(now);
  return std::exchange(state_.effects, {});
}

void Room::begin(Player& player, NewWalk next) {
  if (!player.is_character) heat_.add(player.walk, state_.now);
  player.sits = seats_.facing(next.walk.goal(), player);
  if (next.walk.goal() != player.walk.goal()) journeys_.tile_freed();
  spots_.release(player.walk.goal());
  spots_.claim(next.walk.goal());
  player.walk = std::move(next.walk);
  // A way out also ends where it is cut short.
  if (next.shows_out || player.shown_out_by > player.walk.end())
    player.shown_out_by = player.walk.end();
  arrivals_.follow(player, next);
  journeys_.alert_followers(player);

  state_.effects.notices.push_back({{next.re, last_walk_of(player, next.placed)},
                                    sight_.audience(player),
                                    next.asked ? std::optional{player.id} : std::nullopt});
  sight_.follow(player);
  crossings_.begin(player, next.placed);
  contacts_.begin(player);
  townsfolk_.walk_begun(player);
  if (player.identity.takes_calls) calls_.review(player);
}

Effects Room::request(Time now, PlayerId id, RequestId re, const protocol::RoomRequest& request) {
  return with(now, id, [&](Player& player) {
    if (player.game.frozen &&
        protocol::traits_of(request).limits.contains(protocol::Limit::moves)) {
      return state_.answer(id, re, Audience::only(id), held_still());
    }
    act(player, re, request);
  });
}

void Room::act(Player& player, RequestId re, const protocol::RoomRequest& request) {
  const Asked asked{std::in_place, re};
  const auto walking = [&]() -> Walking& {
    journeys_.cancel(player);
    return walking_;
  };
  std::visit(
      Match{
          [&](const protocol::Move& move) {
            move.room ? journeys_.go(player, re, move) : walking().move(player, asked, move);
          },
          [&](const protocol::Follow& follow) { journeys_.follow(player, re, follow.player); },
          [&](const protocol::Stop&) { walking().stop(player, re); },
          [&](const protocol::Approach& whom) {
            if (!player.is_character) townsfolk_.expect(player, whom.player);
            walking().approach(player, asked, whom.player);
          },
          [&](const protocol::Use& use) { walking().use(player, re, use.place); },
          [&](const protocol::Say& say) { chat_.say(player, re, say); },
          [&](const protocol::Typing& typing) { chat_.type(player, re, typing.active); },
          [&](const protocol::Emote& emote) { chat_.emote(player, re, emote.gesture); },
          [&](const protocol::Send& message) { game_.send(player, re, message); },
          [&](const protocol::Signal& signal) { calls_.signal(player, re, signal); },
          [&](const protocol::Ping&) {
            state_.answer(player.id, re, Audience::only(player.id), protocol::Pong{state_.now});
          },
          [&]<class Order>(const Order&) {
            static_assert(protocol::traits<Order>.for_back_ends);
            state_.refuse(player.id, re, ErrorCode::forbidden, "Only a back end may ask that.");
          },
      },
      request);
}

Effects Room::searched(Time now, PlayerId id, std::uint64_t ticket, nav::Result result) {
  return with(now, id,
              [&](Player& player) { walking_.searched(player, ticket, std::move(result)); });
}

Effects Room::routed(Time now, PlayerId id, std::uint64_t ticket, const Result<Leg>& leg) {
  return with(now, id, [&](Player& player) { journeys_.routed(player, ticket, leg); });
}

Effects Room::refuse_door(Time now, PlayerId id, const Error& error) {
  return with(now, id, [&](Player& player) {
    state_.answer(id, {}, Audience::only(id), error);
    journeys_.door_refused(player, error.room.value_or(""));
  });
}

Effects Room::whisper_to(Time now, PlayerId id, Remark whisper) {
  return with(now, id, [&](Player& player) { chat_.whisper_to(player, std::move(whisper)); });
}

Effects Room::forget(Time now, PlayerId speaker) {
  catch_up(now);
  chat_.forget(speaker);
  state_.tell(Audience::everyone(), protocol::Erased{speaker});
  return std::exchange(state_.effects, {});
}

Effects Room::edit(Time now, nav::Snapshot snapshot, std::vector<protocol::EditedTile> tiles) {
  catch_up(now);
  Box changed{{INT_MAX, INT_MAX}, {INT_MIN, INT_MIN}};
  bool eased = false;
  for (const auto& tile : tiles) {
    const double before = state_.grid().factor(tile.at);
    eased |= tile.factor != nav::blocked && (before == nav::blocked || tile.factor < before);
    const auto [x, y] = tile.at;
    changed = {{std::min(changed.low.x, x), std::min(changed.low.y, y)},
               {std::max(changed.high.x, x), std::max(changed.high.y, y)}};
  }
  state_.snapshot = std::move(snapshot);
  state_.tell(Audience::everyone(), protocol::TilesEdited{std::move(tiles)});
  walking_.review(changed, eased);
  journeys_.review();
  calls_.review_all();
  return std::exchange(state_.effects, {});
}

void Room::follow_plan() {
  spots_.recount();
  state_.traffic.use_doors_of(*state_.plan);
  for (auto& [id, player] : state_.players) {
    player.closed = state_.plan->places.closed_to(player.clearance());
    player.sits = seats_.facing(player.walk.goal(), player);
  }
  journeys_.review();
}

Effects Room::use_plan(Time now, std::shared_ptr<const Plan> plan) {
  catch_up(now);
  const auto before = std::exchange(state_.plan, std::move(plan));
  if (before->places.all() != state_.plan->places.all()) {
    tell_of_changed_places(state_, before->places);
    follow_plan();
    walking_.review({{INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}}, true);
    crossings_.review();
    townsfolk_.review();
    calls_.review_all();
  }
  return std::exchange(state_.effects, {});
}

Effects Room::rebuild(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot, Tile shift) {
  const auto size = [&] { return Tile{state_.grid().width(), state_.grid().height()}; };
  const Tile old_size = size();
  state_.plan = std::move(plan);
  state_.snapshot = std::move(snapshot);
  if (size() != old_size || shift != Tile{}) heat_ = Heat{state_.grid()};

  for (auto& [id, player] : state_.players) player.walk.shift(shift);
  walking_.shift(shift);
  state_.traffic.reset(*state_.plan, state_.grid());
  held_tiles_.clear();
  follow_plan();
  sight_.rebuild();
  for (auto& [id, player] : state_.players) walking_.place_if_walled_in(player);
  walking_.rejoin_traffic();
  walking_.review({{INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}}, true);
  crossings_.review();
  for (const auto& [id, player] : state_.players) contacts_.begin(player);
  townsfolk_.review();
  for (const auto& [id, player] : state_.players) calls_.repeat(player, true);
  calls_.review_all();

  // The welcomes will show who is in sight now. What remains to be said is who was placed.
  std::erase_if(state_.effects.notices, [this](const Notice& notice) {
    const auto& event = notice.event.body;
    const auto* walked = std::get_if<protocol::Walked>(&event);
    return std::holds_alternative<protocol::Entered>(event) ||
           std::holds_alternative<protocol::Left>(event) ||
           (walked != nullptr && !state_.players.contains(walked->player));
  });
  for (auto& notice : state_.effects.notices) {
    auto* walked = std::get_if<protocol::Walked>(&notice.event.body);
    if (walked == nullptr) continue;
    const auto& player = state_.players.at(walked->player);
    notice.audience = sight_.audience(player);
    // One who was moved twice mustn't be sent back from where the welcome shows them.
    *walked = last_walk_of(player, walked->placed.has_value());
  }
  return std::exchange(state_.effects, {});
}

std::optional<Footing> Room::footing_of(PlayerId id, Time now) const {
  const auto player = state_.players.find(id);
  if (player == state_.players.end()) return std::nullopt;
  Footing footing{.tile = player->second.tile(now), .frozen = player->second.game.frozen};
  const auto door = state_.plan->doors.find(footing.tile);
  if (door != state_.plan->doors.end()) footing.door = *door->second;
  return footing;
}

Heat Room::heat(Time now) const {
  auto heat = heat_;
  for (const auto& [id, player] : state_.players) {
    if (!player.is_character) heat.add(player.walk, now);
  }
  return heat;
}

}  // namespace plaza::world
