#include "api/fair_turns.hpp"

#include <algorithm>

namespace plaza::api {
namespace {

constexpr unsigned lanes = 4;
constexpr std::size_t large_bytes = 128 << 10;
constexpr std::size_t most_unread = 16;

struct CountedBody {
  SharedBytes bytes;
  std::shared_ptr<net::ConnectionCounts> counts;
  runtime::Guard counted;
};

/// Such a body is kept for all who ask, and bounded there: see Resources.
bool is_a_resource(const HttpResponse& response) {
  return std::ranges::any_of(response.headers, [](auto& field) { return field.first == "ETag"; });
}

}  // namespace

Async<runtime::Guard> FairTurns::take_turn(const std::string& address, const std::string& what) {
  return locks_.lock(address + what);
}

Async<runtime::Guard> FairTurns::take_lane(const std::string& address) {
  return locks_.lock_one_of(lanes, address);
}

Result<HttpResponse> FairTurns::bound(HttpResponse response, const std::string& address,
                                      bool is_own) {
  auto& body = response.body;
  if (!body || body->size() < large_bytes || (is_own && is_a_resource(response))) return response;
  std::erase_if(large_bodies_, [](const auto& each) { return each.expired(); });
  for (const auto& each : large_bodies_) {
    const auto earlier = each.lock();
    if (!earlier || (earlier != body && *earlier != *body)) continue;
    body = earlier;
    return response;
  }
  if (unread_->of(address) >= most_unread) {
    return refused(ErrorCode::rate_limited, "Your address has many large answers still to read.");
  }
  const auto counted =
      std::make_shared<CountedBody>(CountedBody{body, unread_, unread_->add(address)});
  body = {counted, counted->bytes.get()};
  large_bodies_.push_back(body);
  return response;
}

}  // namespace plaza::api
