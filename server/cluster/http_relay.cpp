#include "cluster/http_relay.hpp"

namespace plaza::cluster {
namespace {

using Path = std::vector<std::string>;

Async<bool> body_is_read(std::size_t /*most*/) { co_return true; }

bool is_about(const Path& path, std::string_view kind) {
  return path.size() >= 3 && path[0] == "api" && path[1] == kind;
}

/// Of a room, such as "tiles".
std::string_view part_of(const Path& path) {
  return path.size() > 3 ? std::string_view{path[3]} : std::string_view{};
}

}  // namespace

HttpRelay::HttpRelay(const Context& context, Ownership& ownership, Custody& custody, News& news,
                     const Lease& lease, net::Handler routes)
    : context_{context},
      ownership_{ownership},
      custody_{custody},
      news_{news},
      lease_{lease},
      routes_{std::move(routes)} {
  handle<HttpCall>(context.mesh, [this](NodeId, HttpCall& asked) { return answer_here(asked); });
}

Async<> HttpRelay::check_ready(bool& ready) const {
  ready = !lease_.is_in_doubt() || context_.services.stopping;
  co_return;
}

Async<net::Response> HttpRelay::answer(net::Request& request) {
  auto& lobby = context_.services.lobby;
  const auto& path = request.path;
  if (path.size() == 1 && path[0] == "readyz") {
    bool ready = false;
    co_await lobby.run(check_ready(ready));
    if (!ready) co_return net::error_response(503, "unavailable", "The server has no lease.");
  } else if (path.size() == 2 && path[0] == "api" && path[1] == "rooms") {
    co_await lobby.run(news_.count_players());
  } else if (is_about(path, "rooms") || is_about(path, "people")) {
    request.detour = [this](net::Request& let_in) { return detour(let_in); };
  }
  co_return co_await routes_(request);
}

Async<net::Response> HttpRelay::detour(net::Request& request) {
  HttpCall asked{request.method,
                 request.path,
                 {request.query.begin(), request.query.end()},
                 {request.headers.begin(), request.headers.end()},
                 request.address,
                 std::move(request.body)};
  net::Response response;
  co_await context_.services.lobby.run(relay(asked, response));
  co_return response;
}

Async<> HttpRelay::relay(HttpCall& asked, net::Response& response) {
  HttpAnswer answered;
  const Context::Attempter attempt = [&](NodeId node, bool insist) {
    asked.insist = insist;
    return try_at(node, asked, answered);
  };
  const auto reached = co_await context_.pursue(attempt, longest_pursuit);
  if (!reached) {
    response = net::error_response(503, "unavailable", reached.error().message);
    co_return;
  }
  response = {answered.status, std::move(answered.headers)};
  if (answered.body) response.body = std::make_shared<std::string>(std::move(*answered.body));
}

Async<Attempt> HttpRelay::try_at(NodeId node, const HttpCall& asked, HttpAnswer& answered) {
  if (node == context_.mesh.self()) {
    answered = co_await answer_here(asked);
    co_return answered.attempt;
  }
  auto reply = co_await call(context_.mesh, node, asked);
  if (!reply && asked.method == "GET") co_return try_again();
  if (!reply) {
    co_return attempt_of(
        refused(ErrorCode::unavailable, "That was cut short, and may or may not have been done."));
  }
  answered = std::move(*reply);
  co_return answered.attempt;
}

Async<std::optional<Attempt>> HttpRelay::take_charge(const HttpCall& asked, Ownership::Hold& hold) {
  if (!context_.serving()) co_return try_again();
  const auto& id = asked.path[2];
  if (is_about(asked.path, "people")) {
    if (context_.host.roster().find(id)) co_return std::nullopt;
    const auto holding = co_await custody_.look_up(id);
    if (!holding) co_return Attempt{holding.error()};
    const auto node = holding->node;
    if (node == NodeId::none || node == context_.mesh.self()) co_return std::nullopt;
    co_return Attempt{.elsewhere = node};
  }

  const auto room = context_.host.rooms().find(id);
  if (part_of(asked.path) == "images") {
    // Every node has them, and they would hold up the link. An upload may have just changed.
    if (room && room->layout->source->upload) co_await news_.catch_up();
    co_return std::nullopt;
  }
  if (!room && (id.empty() || protocol::check_slug(id))) co_return std::nullopt;
  auto held = co_await ownership_.hold(id, asked.insist);
  if (!held) co_return held.error();
  hold = std::move(*held);
  co_return std::nullopt;
}

Async<HttpAnswer> HttpRelay::answer_here(const HttpCall& asked) {
  Ownership::Hold hold;
  const auto instead = co_await take_charge(asked, hold);
  if (instead) co_return HttpAnswer{*instead};

  net::Request request;
  request.method = asked.method;
  request.path = asked.path;
  request.query.insert(asked.query.begin(), asked.query.end());
  request.headers.insert(asked.headers.begin(), asked.headers.end());
  request.address = asked.address;
  request.read_body = body_is_read;
  request.body = asked.body;
  auto response = co_await routes_(request);
  if (asked.method != "GET" && part_of(asked.path) != "tiles" && response.status < 300) {
    co_await news_.spread();
  }
  HttpAnswer answered{{}, response.status, std::move(response.headers)};
  if (response.body) answered.body = *response.body;
  co_return answered;
}

}  // namespace plaza::cluster
