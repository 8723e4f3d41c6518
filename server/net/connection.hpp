#pragma once

// The two lives of a connection: HTTP requests, and then perhaps an upgrade.

#include <atomic>
#include <memory>

#include "net/connection_counts.hpp"
#include "net/http.hpp"
#include "net/server.hpp"
#include "net/transport.hpp"
#include "net/trust.hpp"

namespace plaza::net {

/// What all connections share.
struct Site {
  const Options options;
  const Handlers handlers;
  const Trust trust{options.origins, options.proxies};
  ConnectionCounts counts{options.connections_per_address};
  std::atomic<bool> stopping = false;
};

struct Connection {
  Site& site;
  std::shared_ptr<Transport> transport;
  Ip peer{};
  /// Beyond a limit of connections, it gets one request answered and no socket.
  enum class Over { nothing, address, server } over = Over::nothing;
};

/// Answers requests until the connection is to end, or to be upgraded: then it returns the request
/// that asked for that.
[[nodiscard]] Async<std::unique_ptr<HttpRequest>> serve_http(Connection& connection);

[[nodiscard]] Async<> serve_websocket(Connection& connection, std::unique_ptr<HttpRequest> request);

/// Sends a response. False if the client didn't take it.
[[nodiscard]] Async<bool> send_response(Connection& connection, const HttpResponse& response,
                                        bool keep_alive, bool with_body = true);

[[nodiscard]] HttpResponse too_many_from_address();

}  // namespace plaza::net
