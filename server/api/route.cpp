#include "api/route.hpp"

#include "settings/table.hpp"

namespace plaza::api {
namespace {

int status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_token:
      return 401;
    case ErrorCode::forbidden:
    case ErrorCode::banned:
    case ErrorCode::muted:
    case ErrorCode::password:
    case ErrorCode::members_only:
      return 403;
    case ErrorCode::no_room:
    case ErrorCode::no_player:
    case ErrorCode::no_place:
    case ErrorCode::no_path:
      return 404;
    case ErrorCode::exists:
      return 409;
    case ErrorCode::rate_limited:
      return 429;
    case ErrorCode::unavailable:
      return 503;
    default:
      return 400;
  }
}

}  // namespace

Result<std::size_t> limit_of(const HttpRequest& request, std::size_t unless_given) {
  constexpr std::int64_t longest_page = 500;
  const auto limit = request.query.find("limit");
  if (limit == request.query.end()) return unless_given;
  const auto number = number_in<std::int64_t>(limit->second).value_or(0);
  if (number >= 1 && number <= longest_page) return number;
  return refused(ErrorCode::bad_message,
                 "limit must be from 1 to " + std::to_string(longest_page) + '.');
}

HttpResponse not_found(std::string_view message) {
  return net::error_response(404, "not_found", message);
}

HttpResponse response_of(Result<HttpResponse> result) {
  if (result) return std::move(*result);
  const auto& error = result.error();
  auto response = net::error_response(status_of(error.code), name_of(error.code), error.message);
  response.body = std::make_shared<std::string>(protocol::to_json(error));
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (response.status == 429) response.headers.emplace_back("Retry-After", "1");
  return response;
}

Result<> count_against_owner(const Call& call, identity::AddressLimit limit) {
  const auto& [who, services] = std::tie(call.principal, call.services);
  if (who.role >= identity::Role::builder ||
      services.addresses.take(limit, who.person, services.control.now())) {
    return {};
  }
  return refused(ErrorCode::rate_limited, "You are changing your rooms too fast. Wait a bit.");
}

Result<> check_owner_may_write(const Call& call, std::string_view text) {
  const auto& who = call.principal;
  if (who.role >= identity::Role::builder) return {};
  if (who.mute) return tl::make_unexpected(*who.mute);
  const auto room = call.room ? call.services.catalogue.find(call.room->ref) : nullptr;
  return (room ? room->chat : call.services.site.state()->chat_rules_with({})).check_words(text);
}

Async<> audit(Call& call, std::string action, std::string room, std::string detail) {
  auto& log = call.services.audit;
  log.add(call.principal.role,
          log.entry(call.principal, action, std::move(room), "", std::move(detail)));
  std::ignore = co_await log.settle();
}

Async<> publish(Call& call, std::string action, std::string detail) {
  co_await call.services.placement.spread_changes();
  co_await audit(call, std::move(action), call.names[0], std::move(detail));
}

std::string described(const store::SettingChanges& changes) {
  std::string detail;
  for (const auto& [key, text] : changes) {
    const auto* setting = settings::find_setting(key);
    if (setting == nullptr) continue;
    detail.append(detail.empty() ? "" : ", ").append(key).append("=");
    detail += !text ? "(default)" : setting->secret ? "(hidden)" : *text;
  }
  return detail;
}

Result<HttpResponse> in_force(const Result<bool>& stored) {
  if (!stored) return refused(stored);
  if (*stored) return HttpResponse{204};
  const auto json = json_object([](auto& field) {
    field("stored", false);
    field("message", "That holds now, but isn't stored yet. It will be once the store takes it.");
  });
  return json_text(json, 202);
}

void sandbox(HttpResponse& response) {
  response.headers.emplace_back(
      net::content_policy, "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:");
}

}  // namespace plaza::api
