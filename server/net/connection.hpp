#pragma once

// The two lives of a connection: HTTP requests, and then perhaps a WebSocket.

#include <atomic>
#include <memory>

#include "net/http.hpp"
#include "net/trust.hpp"
#include "net/wire.hpp"
#include "settings/settings.hpp"

namespace plaza::host {
class Addresses;
class Host;
}  // namespace plaza::host

namespace plaza::net {

/// What all connections share.
struct Site {
  host::Host& host;
  host::Addresses& addresses;
  const settings::Limits& limits;
  Trust trust;
  Handler handler;
  /// Empty on one machine.
  PeerHandler peers;
  std::atomic<bool> stopping = false;
};

struct Connection {
  Site& site;
  std::shared_ptr<Wire> wire;
  Ip peer{};
  /// Beyond a limit of connections, it gets one request answered and no socket.
  enum class Over { nothing, address, server } over = Over::nothing;
};

/// Answers requests until the connection is to end, or to become a WebSocket or a link between
/// nodes: then it returns the request that asked for that.
[[nodiscard]] Async<std::unique_ptr<Request>> serve_http(Connection& connection);

[[nodiscard]] Async<> serve_websocket(Connection& connection, std::unique_ptr<Request> request);

/// Sends a response. False if the client didn't take it.
[[nodiscard]] Async<bool> send_response(Connection& connection, const Response& response,
                                        bool keep_alive, bool with_body = true);

[[nodiscard]] Response too_many_from_address();

}  // namespace plaza::net
