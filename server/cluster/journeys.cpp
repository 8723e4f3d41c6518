#include "cluster/journeys.hpp"

namespace plaza::cluster {
namespace {

/// The player's other requests wait meanwhile. A hand-over takes less.
constexpr Millis longest_journey{2000};

protocol::Error left_meanwhile() { return {ErrorCode::not_joined, "You have left."}; }

}  // namespace

Journeys::Journeys(const Context& context, Ownership& ownership, Custody& custody, Gateway& gateway,
                   StandIns& stand_ins)
    : context_{context},
      ownership_{ownership},
      custody_{custody},
      gateway_{gateway},
      stand_ins_{stand_ins} {
  handle<Arrive>(context.mesh, [this](NodeId, Arrive& asked) { return receive(asked); });
}

Async<Outcome<>> Journeys::travel(PresencePtr presence, std::string room, protocol::Arrival arrival,
                                  protocol::RequestId re) {
  if (const auto exists = context_.host.rooms().get(room); !exists) co_return refused(exists);
  if (!custody_.begin_journey(presence->id)) {
    co_return refused(ErrorCode::superseded, "You are on your way to another room.");
  }
  arrival.password.reset();
  Arrive asked{presence->id, {}, std::move(room), std::move(arrival), re};
  const Context::Attempter attempt = [&](NodeId node, bool insist) {
    asked.insist = insist;
    return try_at(node, presence, asked);
  };
  const auto arrived = co_await context_.pursue(attempt, longest_journey);
  const auto handed_over = custody_.end_journey(presence->id);
  // They have left here and not got there, so they resume where they were stored.
  if (handed_over && !arrived) handed_over->close(protocol::CloseCode::restart);
  co_return arrived;
}

Async<Attempt> Journeys::try_at(NodeId node, PresencePtr presence, Arrive& asked) {
  if (!presence->room) co_return Attempt{left_meanwhile()};
  if (node != context_.mesh.self()) {
    asked.visitor = presence->visitor();
    asked.visitor.keys = context_.export_keys(presence->keys);
    const auto attempt = co_await call(context_.mesh, node, asked);
    co_return attempt.value_or(try_again());
  }

  const auto hold = co_await ownership_.hold(asked.room, asked.insist);
  if (!hold) co_return hold.error();
  if (!presence->room) co_return Attempt{left_meanwhile()};
  const auto room = context_.host.admission().way_into(asked.room, presence->visitor());
  if (!room) co_return Attempt{room.error()};
  context_.host.roster().move(presence, *room, asked.arrival, asked.re);
  co_return Attempt{};
}

Async<Attempt> Journeys::receive(Arrive& asked) {
  const auto hold = co_await ownership_.hold(asked.room, asked.insist);
  if (!hold) co_return hold.error();
  const auto& person = asked.visitor.person;
  const auto lock = co_await custody_.lock(person);
  if (!*hold || !context_.serving()) co_return try_again();
  if (context_.host.roster().find(person)) co_return Attempt{left_meanwhile()};

  asked.visitor.keys = context_.import_keys(asked.visitor.keys);
  const auto way_in = [&] { return context_.host.admission().way_into(asked.room, asked.visitor); };
  if (const auto room = way_in(); !room) co_return Attempt{room.error()};
  auto taken = co_await custody_.take(person, asked.player, true);
  if (!taken) co_return taken.error();
  if (!taken->traveller) co_return Attempt{left_meanwhile()};
  if (const auto socket = taken->traveller->socket) {
    std::ignore = co_await context_.mesh.connect(socket->gateway);
  }

  if (!*hold) co_return try_again();
  const auto room = way_in();
  if (!room) co_return Attempt{room.error()};
  const bool whole = co_await settle(std::move(*taken->traveller), *room, asked);
  co_return whole ? Attempt{} : try_again();
}

Async<bool> Journeys::settle(Traveller traveller, std::shared_ptr<host::RoomEntry> room,
                             const Arrive& asked) {
  auto& roster = context_.host.roster();
  const auto presence = roster.add(std::move(traveller.person), traveller.player);
  presence->passport = std::move(traveller.passport);
  presence->keys = context_.import_keys(traveller.keys);
  presence->address = traveller.address;
  presence->sight = traveller.sight;
  presence->chat = traveller.chat;
  presence->visits = traveller.visits;
  presence->reports = traveller.reports;

  const auto id = traveller.socket.value_or(SocketId{});
  auto* own = id.gateway == context_.mesh.self() ? gateway_.find(id.number) : nullptr;
  const auto stand_in = stand_ins_.add(id, traveller.address);
  if (own != nullptr) {
    own->player_at = NodeId::none;
    roster.connect(presence, *own->caller, traveller.sight);
  } else if (stand_in) {
    note(context_.mesh, id.gateway, Bind{id.number});
    roster.connect(presence, *stand_in, traveller.sight);
  }
  roster.move(presence, room, asked.arrival, asked.re);
  if (!presence->link) {
    roster.disconnect(presence);
    co_return !traveller.socket;
  }
  if (stand_in) co_await stand_ins_.confirm(id, stand_in);
  co_return true;
}

}  // namespace plaza::cluster
