#include "api/router.hpp"

#include "api/credentials.hpp"
#include "rooms/access.hpp"

namespace plaza::api {
namespace {

using identity::Role;

constexpr std::size_t most_settings_bytes = 64 << 10;
constexpr std::size_t most_bytes_of_owners_edit = 256 << 10;
constexpr std::size_t most_trace_bytes = 2 << 20;
constexpr std::size_t most_bodies_of_an_address = 128 << 20;
constexpr std::chrono::seconds flood_pause{1};

/// What stands for each {} of the pattern, if the path fits it.
std::optional<std::vector<std::string>> match(std::string_view pattern,
                                              const std::vector<std::string>& path) {
  std::vector<std::string> names;
  for (const auto& part : path) {
    if (pattern.empty()) return std::nullopt;
    const auto end = std::min(pattern.find('/', 1), pattern.size());
    const auto wanted = pattern.substr(1, end - 1);
    pattern.remove_prefix(end);
    if (wanted == "{}") {
      names.push_back(part);
    } else if (wanted != part) {
      return std::nullopt;
    }
  }
  if (!pattern.empty()) return std::nullopt;
  return names;
}

/// Fills in the call's names. Without a route, gives the response that says so.
tl::expected<const Route*, HttpResponse> find_route(Call& call) {
  static constexpr Route pages{"GET", "", Need::nothing, At::connection, page};
  std::string other_methods;
  for (const auto routes :
       std::array{status_routes(), room_routes(), room_admin_routes(), people_routes(),
                  setting_routes(), session_routes(), attendance_routes(), world_routes(),
                  place_routes(), template_routes(), service_routes(), page_routes()}) {
    for (const auto& route : routes) {
      auto names = match(route.path, call.request.path);
      if (!names) continue;
      other_methods.append(other_methods.empty() ? "" : ", ").append(route.method);
      if (route.method != call.request.method) continue;
      call.names = std::move(*names);
      return &route;
    }
  }
  if (other_methods.empty() && call.request.method == "GET") return &pages;
  if (other_methods.empty()) return tl::make_unexpected(not_found("There is no such route."));
  auto response =
      net::error_response(405, "bad_message", "This route takes " + other_methods + '.');
  response.headers.emplace_back("Allow", other_methods);
  return tl::make_unexpected(std::move(response));
}

Role least_role(Need need) {
  if (need == Need::admin) return Role::admin;
  if (need == Need::moderator) return Role::moderator;
  return need == Need::builder ? Role::builder : Role::visitor;
}

bool is_about_a_room(const Route& route) {
  return route.at == At::room || route.at == At::copy_of_room;
}

bool changes_a_room(const Route& route) {
  return route.method != "GET" && route.path.starts_with("/api/rooms");
}

std::size_t most_bytes(Body body, Role role, const settings::Limits& limits) {
  if (body == Body::upload)
    return role >= Role::builder ? limits.upload_bytes
                                 : std::min(limits.upload_bytes, most_bytes_of_owners_edit);
  if (body == Body::file) return limits.file_bytes;
  if (body == Body::settings) return std::max(limits.message_bytes, most_settings_bytes);
  if (body == Body::logo) return rooms::Site::most_logo_bytes;
  return body == Body::trace ? most_trace_bytes : limits.message_bytes;
}

/// Otherwise an owner could have a file in memory, or on a link, for each of their connections.
Result<> count_body(Call& call, std::size_t most) {
  if (call.principal.role >= Role::builder ||
      call.services.settings.limits.connections_per_address == 0)
    return {};
  const auto& address = call.request.address.text;
  auto& bytes = call.workers.body_bytes;
  if (bytes.of(address) < most_bodies_of_an_address) {
    const auto length = number_in<std::size_t>(call.request.header("content-length"));
    call.counted =
        bytes.add(address, std::max<std::size_t>(std::min(length.value_or(most), most), 1));
    return {};
  }
  return refused(ErrorCode::rate_limited, "Your address is sending much at once. Try again soon.");
}

}  // namespace

Router::Router(Services services)
    : services_{std::move(services)},
      workers_{Resources{services_.control.runtime(), services_.settings.limits},
               Resources{services_.control.runtime(), services_.settings.limits},
               runtime::Worker{services_.control.runtime()},
               runtime::Worker{services_.control.runtime(), runtime::Runtime::Priority::low},
               runtime::Worker{services_.control.runtime()},
               runtime::SharedCall<ApiWorkers::Counts>{[this] { return count_players(); }}} {
  auto& placement = services_.placement;
  placement.handle<placement::RoomRoute>([this](auto& call) { return answer_for_room(call); });
  placement.handle_at_once<placement::CountPlayers>([this](auto&) {
    placement::CountPlayers::Reply counts;
    for (const auto& [key, room] : services_.catalogue.running()) {
      if (room->players > 0) counts[key] = room->players;
    }
    return counts;
  });
}

Async<HttpResponse> Router::answer(HttpRequest& request, const net::BodyReader& read_body) {
  // Refusing would cost as much as answering, so a flood is slowed instead.
  if (!services_.addresses.take(identity::AddressLimit::requests, request.address.text,
                                services_.control.now())) {
    co_await services_.control.run(runtime::pause(services_.control, flood_pause));
  }
  Call call{services_, workers_, request};
  auto route = find_route(call);
  if (!route) co_return std::move(route.error());
  co_return response_of(co_await follow(call, **route, read_body));
}

Answer Router::follow(Call& call, const Route& route, const net::BodyReader& read_body) {
  const auto& control = services_.control;
  call.actor.address = call.request.address;
  if (route.need != Need::nothing) {
    const auto credentials = co_await credentials_in(call.request, services_);
    if (credentials) call.actor.credentials = *credentials;
    if (!credentials && route.need != Need::anyone) co_return refused(credentials);
  }
  if (route.refuse != nullptr) {
    if (auto refusal = route.refuse(call)) co_return std::move(*refusal);
  }

  if (route.body != Body::none) {
    // So that a stranger's body is never read. What counts is the check after it.
    if (route.need != Need::nothing) {
      const auto allowed = co_await control.run(let_in(call, route));
      if (!allowed) co_return refused(allowed);
    }
    const auto most = most_bytes(route.body, call.principal.role, services_.settings.limits);
    const bool is_for_a_room = route.body != Body::small && changes_a_room(route);
    if (const auto fits = is_for_a_room ? count_body(call, most) : Result<>{}; !fits)
      co_return refused(fits);
    const bool has_body = co_await read_body(most);
    if (!has_body) {
      co_return net::error_response(
          413, "too_large",
          "The body must come whole, in at most " + std::to_string(most) + " bytes.");
    }
  }

  if (route.at == At::connection) co_return co_await route.answer(call);
  co_return co_await control.run(answer_in_turn(call, route));
}

Answer Router::answer_in_turn(Call& call, const Route& route) {
  const auto address = call.request.address.text;
  runtime::Guard turn;
  runtime::Guard lane;
  const bool only_reads = route.method == "GET" || route.body == Body::trace;
  if (only_reads) {
    auto what = std::string{route.path};
    for (const auto& name : call.names) what += '/' + rooms::room_key(name);
    turn = co_await turns_.take_turn(address, what);
    if (is_about_a_room(route)) lane = co_await turns_.take_lane(address);
  }
  const bool at_owner = route.at == At::room || route.at == At::new_room;
  auto answered = at_owner ? send_to_room(call, route) : answer_here(call, route);
  auto response = co_await std::move(answered);
  if (!response || !only_reads) co_return response;
  const bool is_own = !at_owner || services_.placement.owns(
                                       placement::Subject::room(rooms::room_key(call.names[0])));
  co_return turns_.bound(std::move(*response), address, is_own);
}

Async<Result<>> Router::let_in(Call& call, const Route& route) const {
  if (route.need == Need::nothing) co_return Result<>{};
  const auto who = co_await services_.authority.identify(call.actor);
  // An open room is open to one whose token has expired, too.
  if (!who && route.need != Need::anyone) co_return refused(who);
  call.principal = who.value_or(identity::Principal{});
  if (identity::is_service(call.principal.person) && !route.path.starts_with("/api/rooms")) {
    co_return refused(ErrorCode::forbidden, "A service token is good for its rooms alone.");
  }
  const auto own = route.admits_owner ? services_.catalogue.find(call.names[0]) : nullptr;
  if (!own || !own->summary->is_owned_by(call.principal.person)) {
    const auto allowed = identity::check_role(call.principal.role, least_role(route.need));
    if (!allowed) co_return allowed;
  } else if (route.body == Body::file && !call.principal.is_known()) {
    co_return refused(ErrorCode::members_only, "Sign in to upload files.");
  }
  if (!is_about_a_room(route)) co_return Result<>{};

  const auto room = services_.catalogue.get(call.names[0]);
  if (!room) co_return refused(room);
  call.room = (*room)->definition;
  call.actor_of_room = (*room)->actor;
  auto entry = rooms::check_entry(call.principal, *(*room)->summary, services_.settings.auth);
  if (!entry && call.principal.person.empty()) {
    entry.error().code = who ? ErrorCode::bad_token : who.error().code;
  }
  co_return entry;
}

Answer Router::send_to_room(Call& call, const Route& route) {
  // Nothing is claimed for a room that doesn't exist, or for a caller whom it would refuse.
  if (route.body == Body::none) {
    const auto allowed = co_await let_in(call, route);
    if (!allowed) co_return refused(allowed);
    if (const auto room = services_.catalogue.get(call.names[0]); !room) co_return refused(room);
  }
  // The connection still needs the headers for its response. A body may be too large to copy.
  auto body = std::exchange(call.request.body, {});
  placement::RoomRoute forwarded{rooms::room_key(call.names[0]), call.request,
                                 call.actor.credentials};
  forwarded.request.body = std::move(body);
  for (const auto* secret : {"authorization", "x-plaza-token", "cookie"}) {
    forwarded.request.headers.erase(secret);
  }
  co_return co_await services_.placement.call(forwarded);
}

Answer Router::answer_for_room(placement::RoomRoute& forwarded) {
  Call call{services_, workers_, forwarded.request};
  call.actor = {forwarded.credentials, forwarded.request.address};
  auto route = find_route(call);
  if (!route) co_return std::move(route.error());
  co_return co_await answer_here(call, **route);
}

Answer Router::answer_here(Call& call, const Route& route) {
  if (route.at == At::copy_of_room) co_await services_.placement.catch_up();
  auto allowed = co_await let_in(call, route);
  // An address may have hundreds of owners, and all rooms share the workers and the store.
  runtime::Guard owners_turn;
  if (allowed && changes_a_room(route) && call.principal.role < Role::builder) {
    owners_turn = co_await turns_.take_turn(call.request.address.text, "changes");
    allowed = co_await let_in(call, route);
  }
  Result<runtime::Guard> running;
  if (allowed && is_about_a_room(route)) {
    const bool must_load = call.room == nullptr;
    // One at a time, so that a join waits for one at most.
    runtime::Guard turn;
    if (must_load) turn = co_await loading_.lock();
    running = co_await services_.loader.hold(call.names[0]);
    if (!running) co_return refused(running);
    if (must_load) allowed = co_await let_in(call, route);
    if (allowed && !call.room)
      allowed = refused(ErrorCode::unavailable, "The room has just changed.");
  }
  if (!allowed) co_return refused(allowed);
  call.authorize = [this, &call, &route] { return let_in(call, route); };
  co_return co_await route.answer(call);
}

Async<ApiWorkers::Counts> Router::count_players() const {
  const auto counts = std::make_shared<placement::CountPlayers::Reply>();
  placement::CountPlayers call;
  co_await services_.placement.call_all(call, [&counts](auto& reply) {
    for (const auto& [room, players] : reply) (*counts)[room] += players;
    return false;
  });
  co_return counts;
}

}  // namespace plaza::api
