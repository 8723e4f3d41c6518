#pragma once

// What a server hands its connections to. Each is called on the connection's strand.

#include "core/http.hpp"
#include "runtime/async.hpp"

namespace plaza::net {

class Transport;

/// Takes one WebSocket's messages. It is destroyed when the socket ends.
class SocketHandler {
 public:
  virtual ~SocketHandler() = default;
  /// The next frame is read only when this has returned.
  [[nodiscard]] virtual Async<> receive(std::string_view frame) = 0;
  /// A socket for which this isn't true in time is closed.
  [[nodiscard]] virtual bool has_joined() const = 0;
  /// The client closed on purpose.
  virtual void say_goodbye() = 0;
};

/// Fills the request's body, unless it has more bytes than this or doesn't come. Nothing is read
/// before, so a route can refuse a stranger first.
using BodyReader = std::function<Async<bool>(std::size_t)>;

struct Handlers {
  std::function<Async<HttpResponse>(HttpRequest&, const BodyReader&)> http;

  /// The one part of the path at which WebSockets are taken.
  std::string socket_path;
  std::function<std::unique_ptr<SocketHandler>(runtime::Strand, std::shared_ptr<ClientSink>,
                                               ClientAddress, Encoding)>
      socket;

  /// Other protocols, by their name in the Upgrade header. Each takes the connection over.
  std::map<std::string, std::function<Async<>(std::shared_ptr<Transport>)>, std::less<>> upgrades;
};

}  // namespace plaza::net
