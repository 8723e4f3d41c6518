#pragma once

#include <memory>

#include "cluster/claims.hpp"
#include "host/outcome.hpp"
#include "net/server.hpp"
#include "settings/settings.hpp"

namespace plaza::cluster {

/// Makes a host one node of a cluster, by putting together all the parts in this folder.
class Node {
 public:
  /// The host's store must be that of `claims`. Throws std::runtime_error.
  Node(host::Host& host, Claims& claims, net::Handler routes);
  ~Node();

  /// For the server, in place of the routes.
  [[nodiscard]] net::Handler handler();
  [[nodiscard]] net::PeerHandler peer_handler();

  // On the lobby's strand: after Host::start(), and after Host::stop().
  [[nodiscard]] host::Async<host::Outcome<>> start(Address address);
  [[nodiscard]] host::Async<> stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// `listening`, but for what cluster.advertise says. Throws std::runtime_error.
[[nodiscard]] Address advertised(std::string_view setting, Address listening);

}  // namespace plaza::cluster
