#include "identity/provider_calls.hpp"

#include <boost/url/parse.hpp>

#include "identity/json_claims.hpp"

namespace plaza::identity {
namespace {

constexpr std::size_t calling_threads = ProviderCalls::most_for_an_address + 4;
/// A whole school may sign in at the bell.
constexpr std::size_t most_waiting_calls = 1024;
constexpr std::chrono::seconds longest_call{5};
constexpr std::size_t largest_answer = 1 << 20;

bool is_loopback(const boost::urls::url_view& url) {
  if (url.host_type() == boost::urls::host_type::ipv4) {
    return url.host_ipv4_address().to_bytes()[0] == 127;
  }
  return url.host() == "localhost" || url.host() == "[::1]";
}

Result<Json> object_answered(const std::string& url, const http_client::Response& response) {
  auto object = parse_object(response.body);
  if (response.status == 200 && !object.is_null()) return object;

  auto cause = url + " answered " + std::to_string(response.status);
  if (object.is_null()) cause += ", with no JSON";
  for (const auto* field : {"error", "error_description"}) {
    if (!text_at(object, field).empty()) cause += ", " + protocol::quote(text_at(object, field));
  }
  const bool is_down = response.status >= 500 || response.status == 429;
  return tl::make_unexpected(
      Error{.code = is_down ? ErrorCode::unavailable : ErrorCode::bad_message,
            .message = cause + '.',
            .reason = std::string{text_at(object, "error")}});
}

}  // namespace

bool is_safe_address(std::string_view url) {
  const auto parsed = boost::urls::parse_uri(url);
  return parsed && !parsed->host().empty() &&
         (parsed->scheme() == "https" || (parsed->scheme() == "http" && is_loopback(*parsed)));
}

void require_safe_address(std::string_view setting, const std::string& url) {
  if (url.empty() || is_safe_address(url)) return;
  throw std::runtime_error{std::string{setting} + " must be an https address, or one on this " +
                           "machine's loopback, not " + protocol::quote(url) + '.'};
}

ProviderCalls::ProviderCalls(runtime::Runtime& runtime, Fetch fetch)
    : fetch_{std::move(fetch)},
      worker_{runtime, runtime::Runtime::Priority::normal, calling_threads} {}

Async<Result<Json>> ProviderCalls::call(http_client::Request& request) {
  if (!is_safe_address(request.url)) {
    co_return refused(ErrorCode::bad_message, "The provider names " + protocol::quote(request.url) +
                                                  ", which isn't https.");
  }
  if (worker_.waiting() >= most_waiting_calls) {
    co_return refused(ErrorCode::rate_limited, "Too many calls are waiting for the provider.");
  }
  request.timeout = longest_call;
  request.most_bytes = largest_answer;
  request.through_proxy = !is_loopback(boost::urls::parse_uri(request.url).value());
  request.headers.emplace_back("Accept: application/json");
  const auto deadline = std::chrono::steady_clock::now() + longest_wait;
  co_return co_await runtime::ask(worker_, [&]() -> Result<Json> {
    if (stopping_ || std::chrono::steady_clock::now() > deadline) {
      return refused(ErrorCode::unavailable, "The provider is too slow for all who are waiting.");
    }
    const auto response = fetch_(request);
    if (response) return object_answered(request.url, *response);
    return refused(ErrorCode::unavailable, request.url + ": " + response.error() + '.');
  });
}

}  // namespace plaza::identity
