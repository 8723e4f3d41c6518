#include "api/route.hpp"

namespace plaza::api {
namespace {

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

}  // namespace

HttpResponse not_found(std::string_view message) {
  return net::error_response(404, "not_found", message);
}

HttpResponse response_of(Result<HttpResponse> result) {
  if (result) return std::move(*result);
  const auto& error = result.error();
  auto response = net::error_response(status_of(error.code), name_of(error.code), error.message);
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (response.status == 429) response.headers.emplace_back("Retry-After", "1");
  return response;
}

Async<> audit(Call& call, std::string action, std::string room, std::string detail) {
  auto& log = call.services.audit;
  log.add(log.entry(call.principal, action, std::move(room), "", std::move(detail)));
  std::ignore = co_await log.settle();
}

}  // namespace plaza::api
