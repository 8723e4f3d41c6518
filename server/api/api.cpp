#include "api/api.hpp"

#include "api/route.hpp"
#include "core/text.hpp"

namespace plaza::api {
namespace {

constexpr std::size_t most_trace_bytes = 2 << 20;

int status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_token:
      return 401;
    case ErrorCode::forbidden:
    case ErrorCode::banned:
    case ErrorCode::password:
    case ErrorCode::members_only:
      return 403;
    case ErrorCode::no_room:
    case ErrorCode::no_player:
      return 404;
    case ErrorCode::rate_limited:
      return 429;
    case ErrorCode::unavailable:
      return 503;
    default:
      return 400;
  }
}

Response response_of(Outcome<Response> outcome) {
  if (outcome) return std::move(*outcome);
  const auto& error = outcome.error();
  auto response = net::error_response(status_of(error.code), name_of(error.code), error.message);
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (response.status == 429) response.headers.emplace_back("Retry-After", "1");
  return response;
}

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

std::string bearer_token(const net::Request& request) {
  constexpr std::string_view scheme = "bearer ";
  auto header = request.header("authorization");
  if (ascii_lower(header.substr(0, scheme.size())) != scheme) return {};
  header.remove_prefix(std::min(header.find_first_not_of(' ', scheme.size()), header.size()));
  return std::string{header};
}

std::optional<host::Permission> permission_for(Need need) {
  if (need == Need::build) return host::Permission::build;
  if (need == Need::moderate) return host::Permission::moderate;
  if (need == Need::administer) return host::Permission::administer;
  return std::nullopt;
}

/// Fills in the call's visitor and room.
Async<Outcome<>> let_in(Call& call, const Route& route) {
  if (route.need == Need::nothing) co_return Outcome<>{};
  const auto token = bearer_token(call.request);
  Outcome<host::Visitor> visitor =
      refused(ErrorCode::bad_token, "This needs a token, as Authorization: Bearer.");
  if (!token.empty()) {
    visitor = co_await call.host.admission().authenticate(token, call.request.address);
  }
  // An open room is open to one whose token has expired, too.
  if (!visitor && route.need != Need::entry) co_return refused(visitor);
  call.visitor = visitor.value_or(host::Visitor{});
  if (const auto permission = permission_for(route.need)) {
    if (auto allowed = host::check_permission(call.visitor, *permission); !allowed)
      co_return allowed;
  }

  if (!route.path.starts_with("/api/rooms/{}/")) co_return Outcome<>{};
  const auto room = call.host.rooms().get(call.names[0]);
  if (!room) co_return refused(room);
  call.layout = (*room)->layout;
  auto entry = host::check_entry(call.visitor, *call.layout, call.host.services().settings.auth);
  if (!entry && !visitor) co_return refused(visitor.error().code, entry.error().message);
  co_return entry;
}

std::size_t most_bytes(Body body, const settings::Limits& limits) {
  if (body == Body::upload) return limits.upload_bytes;
  return body == Body::trace ? most_trace_bytes : limits.message_bytes;
}

template <class T>
Async<> keep_result(Async<T> coroutine, T& result) {
  result = co_await std::move(coroutine);
}

Async<Response> follow(Call& call, const Route& route) {
  auto& services = call.host.services();
  Outcome<> allowed;
  co_await services.lobby.run(keep_result(let_in(call, route), allowed));
  if (!allowed) co_return response_of(refused(allowed));

  const auto most = most_bytes(route.body, services.settings.limits);
  if (route.body != Body::none) {
    const bool has_body = co_await call.request.read_body(most);
    if (!has_body) {
      co_return net::error_response(
          413, "too_large",
          "The body must come whole, in at most " + std::to_string(most) + " bytes.");
    }
  }
  if (call.request.detour) co_return co_await call.request.detour(call.request);
  Outcome<Response> response;
  co_await services.lobby.run(keep_result(route.answer(call), response));
  co_return response_of(std::move(response));
}

Async<Response> dispatch(host::Host& host, Workshop& workshop, net::Request& request) {
  static constexpr Route pages{"GET", "", Need::nothing, page};
  Call call{host, workshop, request};
  const Route* chosen = nullptr;
  std::string other_methods;
  for (const auto routes : std::array{status_routes(), room_routes(), room_admin_routes(),
                                      people_routes(), page_routes()}) {
    for (const auto& route : routes) {
      auto names = match(route.path, request.path);
      if (!names) continue;
      other_methods.append(other_methods.empty() ? "" : ", ").append(route.method);
      if (route.method != request.method) continue;
      chosen = &route;
      call.names = std::move(*names);
    }
  }
  if (chosen == nullptr && other_methods.empty() && request.method == "GET") chosen = &pages;
  if (chosen != nullptr) co_return co_await follow(call, *chosen);
  if (other_methods.empty()) co_return not_found("There is no such route.");

  auto response =
      net::error_response(405, "bad_message", "This route takes " + other_methods + '.');
  response.headers.emplace_back("Allow", other_methods);
  co_return response;
}

}  // namespace

Response not_found(std::string_view message) {
  return net::error_response(404, "not_found", message);
}

net::Handler make_handler(host::Host& host) {
  return [&host, workshop = std::make_shared<Workshop>()](net::Request& request) {
    return dispatch(host, *workshop, request);
  };
}

}  // namespace plaza::api
