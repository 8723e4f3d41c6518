#pragma once

#include "core/http.hpp"
#include "core/result.hpp"
#include "net/connection_counts.hpp"

namespace plaza::api {

/// Keeps any one address to a few jobs in the workers' queues and a few large responses in memory,
/// however many connections it asks on. Use it on one strand.
class FairTurns {
 public:
  /// An address's calls about one thing go one at a time.
  [[nodiscard]] Async<runtime::Guard> take_turn(const std::string& address,
                                                const std::string& what);
  /// Its reads that may load a room or make a large response go a few at a time.
  [[nodiscard]] Async<runtime::Guard> take_lane(const std::string& address);

  /// Gives a large response the body of an equal one that is still being sent. Refuses it if there
  /// is none, it was made for this call alone, and the address leaves many such unread. That
  /// is so for all that isn't this node's own.
  [[nodiscard]] Result<HttpResponse> bound(HttpResponse response, const std::string& address,
                                           bool is_own);

 private:
  runtime::KeyedMutex locks_;
  std::vector<std::weak_ptr<const std::string>> large_bodies_;
  /// Shared, since a connection may outlast this.
  std::shared_ptr<net::ConnectionCounts> unread_ = std::make_shared<net::ConnectionCounts>();
};

}  // namespace plaza::api
