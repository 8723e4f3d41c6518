#include "cluster/ownership.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

/// Long enough for a crowd to pass on one answer, and over before anyone tries again.
constexpr Millis way_lifetime{100};

}  // namespace

void Ownership::LetGo::operator()(Room* room) const {
  --room->holds;
  room->used = host::now();
}

Ownership::Ownership(const Context& context) : context_{context} {
  handle<FindOwner>(context.mesh, [this](NodeId, FindOwner& asked) {
    const auto room = rooms_.find(asked.room);
    return room != rooms_.end() && room->second.owned ? context_.mesh.self() : NodeId::none;
  });
}

Async<NodeId> Ownership::find_owner(const std::string& id) const {
  NodeId owner{};
  const FindOwner asked{id};
  co_await call_all(context_.mesh, asked, [&owner](NodeId reply) {
    owner = reply;
    return owner != NodeId::none;
  });
  co_return owner;
}

NodeId Ownership::lighter_node() const {
  auto fewest = context_.host.roster().all().size();
  NodeId lightest{};
  if (fewest < context_.services.settings.cluster.busy_players) return lightest;
  for (const auto node : context_.mesh.peers()) {
    const auto member = std::ranges::find(members_, node, &Member::id);
    const auto players = member == members_.end() ? 0 : member->players;
    if (players >= fewest || !context_.mesh.channel_to(node)) continue;
    fewest = players;
    lightest = node;
  }
  return lightest;
}

Async<std::optional<Attempt>> Ownership::claim(const std::string& id, Room& room, bool insist) {
  const auto self = context_.mesh.self();
  const auto lighter = insist ? NodeId::none : lighter_node();
  const auto found = co_await context_.ask_claims(
      [&](Claims& claims) { return claims.room(id, lighter == NodeId::none); });
  if (found) room.last_owner = found->owner;
  if (found && found->owner == NodeId::none) {
    co_return Attempt{.elsewhere = lighter, .again = lighter == NodeId::none};
  }
  if (!found && !context_.mesh.channel_to(room.last_owner)) {
    room.last_owner = co_await find_owner(id);
  }
  if (room.last_owner != self) {
    room.way = room.last_owner == NodeId::none ? Attempt{found.error()}
                                               : Attempt{.elsewhere = room.last_owner};
    room.way_holds_until = host::now() + way_lifetime;
    co_return room.way;
  }

  const auto read = co_await context_.host.sources().refresh(id);
  if (!context_.serving() || context_.mesh.self() != self) co_return try_again();
  if (!read) co_return Attempt{read.error()};
  room.owned = true;
  telemetry::log(telemetry::Level::info, "room claimed", {{"room", id}, {"epoch", found->epoch}});
  co_return std::nullopt;
}

Async<tl::expected<Ownership::Hold, Attempt>> Ownership::hold(std::string id, bool insist) {
  const auto instead = [](Attempt attempt) { return tl::make_unexpected(std::move(attempt)); };
  auto& room = rooms_[id];
  host::Turns::Turn turn;
  if (!room.owned) turn = co_await room.turns.take();
  if (!context_.serving()) co_return instead(try_again());

  if (!room.owned) {
    // What was begun in an earlier epoch must end in it.
    if (room.holds > 0) co_return instead(try_again());
    if (host::now() < room.way_holds_until) co_return instead(room.way);
    const auto way = co_await claim(id, room, insist);
    if (way) co_return instead(*way);
  }
  ++room.holds;
  Hold held;
  held.room.reset(&room);
  co_return held;
}

Async<Outcome<>> Ownership::refresh(std::string id) {
  auto& room = rooms_[id];
  const auto turn = co_await room.turns.take();
  if (room.owned) co_return Outcome<>{};
  co_return co_await context_.host.sources().refresh(id);
}

bool Ownership::has_players(const std::string& id) const {
  const auto entry = context_.host.rooms().find(id);
  return entry && entry->players > 0;
}

bool Ownership::is_idle(const std::string& id, Time since) const {
  const auto& room = rooms_.at(id);
  return room.owned && room.holds == 0 && room.used < since && !has_players(id);
}

Async<> Ownership::release_idle(Time since) {
  for (auto& entry : rooms_) {
    const auto& id = entry.first;
    if (has_players(id)) entry.second.used = host::now();
    if (!is_idle(id, since)) continue;
    const auto turn = co_await entry.second.turns.take();
    if (!is_idle(id, since)) continue;
    // If the release fails, whoever comes next is sent here, and the room is claimed again.
    entry.second.owned = false;
    const auto released =
        co_await context_.ask_claims([&](Claims& claims) { return claims.release_room(id); });
    if (!released) break;
    telemetry::log(telemetry::Level::info, "room released", {{"room", id}});
  }
}

std::size_t Ownership::owned() const {
  return std::ranges::count_if(rooms_, [](const auto& room) { return room.second.owned; });
}

void Ownership::lose_all() {
  for (auto& [id, room] : rooms_) room.owned = false;
}

}  // namespace plaza::cluster
