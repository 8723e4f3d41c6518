#pragma once

#include <memory>
#include <string>

#include "net/http.hpp"

namespace plaza::host {
class Host;
}

namespace plaza::net {

/// Takes connections on one port: WebSockets at /ws go to the host, and all else to the handler.
class Server {
 public:
  /// Binds the port. Throws std::runtime_error, with the cause and what to do.
  Server(host::Host& host, Handler handler, PeerHandler peers = {});
  ~Server();

  [[nodiscard]] unsigned port() const;
  [[nodiscard]] bool has_tls() const;

  void start();
  /// New connections get the certificate as it is on disk now. Throws std::runtime_error if it is
  /// unusable, and then keeps the old one.
  void reload_certificate();
  /// Tells every client to come back, and returns when all are gone, which takes seconds at most.
  /// It blocks, so call it from outside the loop.
  void stop();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace plaza::net
