#include "world/room.hpp"

#include <climits>
#include <cmath>

namespace plaza::world {
namespace {

template <class... Cases>
struct Match : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Match(Cases...) -> Match<Cases...>;

protocol::Changed profile_of(const Player& player) {
  return {player.id, player.identity.name, player.identity.look, player.identity.role};
}

}  // namespace

Room::Room(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot, const Heat::Sparse& heat)
    : state_{std::move(plan), std::move(snapshot)},
      walking_{state_, spots_, seats_,
               [this](Player& player, NewWalk next) { begin(player, std::move(next)); }},
      heat_{state_.grid(), heat} {}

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
      case Due::door:
        doors_.arrive(player);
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

Effects Room::with(Time now, PlayerId id, const auto& change) {
  catch_up(now);
  if (const auto found = state_.players.find(id); found != state_.players.end()) {
    change(found->second);
  }
  return std::exchange(state_.effects, {});
}

void Room::begin(Player& player, NewWalk next) {
  heat_.add(player.walk, state_.now);
  player.sits = seats_.facing(next.walk.goal(), player);
  spots_.release(player.walk.goal());
  spots_.claim(next.walk.goal());
  player.walk = std::move(next.walk);
  doors_.follow(player, next.chosen);

  protocol::Walked walked{player.id, player.walk_on_wire(),
                          std::round(player.walk.cost() * 1000) / 1000};
  if (next.placed) walked.placed = true;
  state_.effects.notices.push_back({{next.re, std::move(walked)},
                                    sight_.audience(player),
                                    next.asked ? std::optional{player.id} : std::nullopt});
  sight_.follow(player);
}

Effects Room::enter(Time now, Newcomer newcomer) {
  catch_up(now);
  const Tile tile = spots_.for_arrival(newcomer.arrival);
  Player entering{newcomer.id, std::move(newcomer.identity), {tile, now}};
  entering.heard = std::move(newcomer.heard);
  chat_.catch_up(entering);
  spots_.claim(tile);
  entering.sits = seats_.facing(tile, entering);
  const auto& player = state_.players.emplace(newcomer.id, std::move(entering)).first->second;
  sight_.add(player, newcomer.sight);
  state_.blockers.add(player);

  auto audience = sight_.audience(player);
  audience.except.push_back(player.id);
  state_.tell(std::move(audience), protocol::Entered{player.on_wire()});
  for (const auto id : state_.blockers.of(player.identity.person)) {
    state_.tell(Audience::only(id), protocol::Blocks{blocked_by(state_.players.at(id))});
  }
  return std::exchange(state_.effects, {});
}

Effects Room::resume(Time now, PlayerId id, std::optional<int> sight) {
  return with(now, id, [&](Player& player) {
    walking_.drop_answer(player);
    sight_.add(player, sight);
  });
}

Effects Room::leave(Time now, PlayerId id, protocol::LeaveReason reason) {
  return with(now, id, [&](Player& player) {
    walking_.remove(player);
    state_.blockers.remove(player);
    auto audience = sight_.audience(player);
    audience.except.push_back(id);
    state_.tell(std::move(audience), protocol::Left{id, reason});

    heat_.add(player.walk, now);
    spots_.release(player.walk.goal());
    // Out of the players first, as the sight may start over with those who remain.
    const auto gone = state_.players.extract(id);
    sight_.remove(gone.mapped());
    state_.timers.clear(id);
  });
}

Effects Room::request(Time now, PlayerId id, RequestId re, const protocol::RoomRequest& request) {
  return with(now, id, [&](Player& player) {
    std::visit(
        Match{
            [&](const protocol::Move& move) { walking_.move(player, re, move); },
            [&](const protocol::Stop&) { walking_.stop(player, re); },
            [&](const protocol::Approach& whom) { walking_.approach(player, re, whom.player); },
            [&](const protocol::Say& say) { chat_.say(player, re, say); },
            [&](const protocol::Typing& typing) { chat_.type(player, re, typing.active); },
            [&](const protocol::Emote& emote) { chat_.emote(player, re, emote.gesture); },
            [&](const protocol::Ping&) {
              state_.answer(id, re, Audience::only(id), protocol::Pong{now});
            },
        },
        request);
  });
}

Effects Room::searched(Time now, PlayerId id, std::uint64_t ticket, nav::Result result) {
  return with(now, id,
              [&](Player& player) { walking_.searched(player, ticket, std::move(result)); });
}

void Room::set_identity(Player& player, Identity identity) {
  state_.blockers.remove(player);
  player.identity = std::move(identity);
  state_.blockers.add(player);
}

Effects Room::identify(Time now, PlayerId id, Identity identity) {
  return with(now, id, [&](Player& player) {
    const auto shown = [](const Identity& who) { return std::tie(who.name, who.look, who.role); };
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
    state_.answer(id, re, Audience::only(id), protocol::Blocks{blocked_by(player)});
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
  return std::exchange(state_.effects, {});
}

Effects Room::rebuild(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot, Tile shift) {
  const auto size = [&] { return Tile{state_.grid().width(), state_.grid().height()}; };
  const Tile old_size = size();
  state_.plan = std::move(plan);
  state_.snapshot = std::move(snapshot);
  if (size() != old_size || shift != Tile{}) heat_ = Heat{state_.grid()};

  spots_.release_all();
  for (auto& [id, player] : state_.players) {
    player.walk.shift(shift);
    spots_.claim(player.walk.goal());
  }
  walking_.shift(shift);
  sight_.rebuild();
  for (auto& [id, player] : state_.players) {
    player.sits = seats_.facing(player.walk.goal(), player);
    walking_.place_if_walled_in(player);
  }
  walking_.review({{INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}}, true);

  // The welcomes will show who is in sight now. What remains to be said is who was placed.
  std::erase_if(state_.effects.notices, [](const Notice& notice) {
    return !std::holds_alternative<protocol::Walked>(notice.event.body);
  });
  for (auto& notice : state_.effects.notices) {
    const auto id = std::get<protocol::Walked>(notice.event.body).player;
    notice.audience = sight_.audience(state_.players.at(id));
  }
  return std::exchange(state_.effects, {});
}

std::vector<PlayerId> Room::blocked_by(const Player& player) const {
  std::vector<PlayerId> blocked;
  if (player.identity.blocked.empty()) return blocked;
  for (const auto& [id, other] : state_.players) {
    if (player.identity.blocks(other.identity.person)) blocked.push_back(id);
  }
  std::ranges::sort(blocked);
  return blocked;
}

protocol::Welcome Room::welcome(PlayerId id, bool with_whispers) const {
  const auto& player = state_.players.at(id);
  protocol::Welcome welcome{.you = id,
                            .role = player.identity.role,
                            .now = state_.now,
                            .history = chat_.history(player, with_whispers),
                            .blocked = blocked_by(player),
                            .sight = sight_.limit(player)};
  const auto seen = sight_.seen_by(player);
  welcome.players.reserve(seen.size());
  for (const auto* other : seen) welcome.players.push_back(other->on_wire());
  return welcome;
}

Heat Room::heat(Time now) const {
  auto heat = heat_;
  for (const auto& [id, player] : state_.players) heat.add(player.walk, now);
  return heat;
}

}  // namespace plaza::world
