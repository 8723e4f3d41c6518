#include "cluster/reception.hpp"

namespace plaza::cluster {

Reception::Reception(const Context& context, Ownership& ownership, Custody& custody,
                     Gateway& gateway, News& news)
    : context_{context},
      gateway_{gateway},
      news_{news},
      joins_{context, ownership, custody, gateway, stand_ins_},
      journeys_{context, ownership, custody, gateway, stand_ins_} {
  handle<Take>(context.mesh, [this](NodeId from, Take& asked) {
    const auto caller = stand_ins_.find({from, asked.socket});
    if (caller) take_here(*caller, std::move(asked.request));
  });
  handle<Serve>(context.mesh,
                [this](NodeId from, Serve& asked) { return serve_relayed(from, asked); });
}

void Reception::lose(NodeId node) {
  gateway_.lose(node);
  stand_ins_.lose(node);
}

bool Reception::must_wait(const protocol::Request& request) const {
  return context_.host.must_wait(request) || addressee(request);
}

void Reception::take(host::Caller& caller, protocol::Request request) {
  const auto* socket = gateway_.find(caller.link.get());
  if (socket == nullptr || socket->player_at == NodeId::none) {
    return take_here(caller, std::move(request));
  }
  note(context_.mesh, socket->player_at, Take{socket->number, std::move(request)});
}

Async<> Reception::serve(host::Caller& caller, protocol::Request request) {
  const auto* socket = gateway_.find(caller.link.get());
  if (socket != nullptr && socket->player_at != NodeId::none) {
    const Serve asked{socket->number, std::move(request)};
    std::ignore = co_await call(context_.mesh, socket->player_at, asked);
  } else if (std::holds_alternative<protocol::Join>(request.body) && !caller.presence) {
    const auto joined = co_await joins_.join(caller, request);
    if (!joined) host::refuse(caller, request.id, joined.error());
  } else {
    co_await serve_here(caller, std::move(request));
  }
}

void Reception::hang_up(host::Caller& caller, bool goodbye) {
  if (auto* socket = gateway_.find(caller.link.get())) gateway_.remove(*socket, goodbye);
  context_.host.hang_up(caller, goodbye);
}

bool Reception::overtaken(const host::Caller& caller, const protocol::Request& request) const {
  if (!caller.presence || std::holds_alternative<protocol::Join>(request.body)) return false;
  const auto& room = caller.presence->room;
  if (caller.playing() && room == context_.host.rooms().find(room->id())) return false;
  protocol::Event answer{request.id, protocol::Pong{host::now()}};
  if (!std::holds_alternative<protocol::Ping>(request.body)) {
    answer.body = protocol::Error{ErrorCode::superseded, "You are on your way to another room."};
  }
  host::send_event(*caller.link, answer);
  return true;
}

void Reception::take_here(host::Caller& caller, protocol::Request request) {
  if (!overtaken(caller, request)) context_.host.take(caller, std::move(request));
}

Async<> Reception::serve_here(host::Caller& caller, protocol::Request request) {
  if (overtaken(caller, request)) co_return;
  auto& host = context_.host;
  const auto player = caller.presence;
  const auto other = addressee(request);
  if (player && other && !host.roster().find(*other)) {
    auto served = host.check(caller, request);
    if (served) served = co_await far_people_.serve(*player, request);
    if (!served) host::refuse(caller, request.id, served.error());
  } else if (host.must_wait(request)) {
    co_await host.serve(caller, request);
  } else {
    host.take(caller, request);
  }
}

Async<Nothing> Reception::serve_relayed(NodeId gateway, const Serve& asked) {
  const auto caller = stand_ins_.find({gateway, asked.socket});
  if (caller) co_await serve_here(*caller, asked.request);
  co_return Nothing{};
}

Async<Outcome<>> Reception::travel(std::shared_ptr<host::Presence> presence, std::string room,
                                   protocol::Arrival arrival, protocol::RequestId re) {
  return journeys_.travel(std::move(presence), std::move(room), std::move(arrival), re);
}

Async<std::optional<host::Visitor>> Reception::find(PlayerId player) {
  auto seen = co_await locate(context_, player);
  if (!seen) co_return std::nullopt;
  co_return std::move(seen->visitor);
}

Async<> Reception::announce(std::string text, std::optional<std::string> room) {
  return tell_all(context_.mesh, Announce{std::move(text), std::move(room)});
}

Async<> Reception::forget_lines(std::string person) {
  return tell_all(context_.mesh, Forget{std::move(person)});
}

Async<> Reception::spread_news() { return news_.spread(); }

}  // namespace plaza::cluster
