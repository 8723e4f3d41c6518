#include "cluster/node.hpp"

#include <charconv>

#include "cluster/digest.hpp"
#include "cluster/http_relay.hpp"
#include "cluster/lease.hpp"
#include "cluster/reception.hpp"

namespace plaza::cluster {
namespace {

std::string shape_of_messages() {
  auto shape = shape_of<Message>();
  packing::for_each_index<Message>([&]<std::size_t n>(std::in_place_index_t<n>) {
    using M = std::variant_alternative_t<n, Message>;
    if constexpr (requires { typename M::Reply; }) shape += shape_of<typename M::Reply>();
  });
  return digest("shape", shape);
}

}  // namespace

struct Node::Parts {
  Parts(host::Host& host, Claims& claims, net::Handler routes)
      : services{host.services()},
        key{digest(claims.salt(), services.settings.cluster.secret)},
        context{host, services, claims, mesh},
        http{context, ownership, custody, news, lease, std::move(routes)} {
    mesh.on_lost = [this](NodeId node) { reception.lose(node); };
    services.cluster = &reception;
  }

  host::Services& services;
  /// Salted, so that even a poor secret can't be guessed without the database.
  const std::string key;
  Mesh mesh{services.loop, services.lobby, key, shape_of_messages(),
            host::to_millis(services.settings.cluster.lease)};
  const Context context;
  Ownership ownership{context};
  Gateway gateway{context};
  Custody custody{context, gateway};
  News news{context, ownership};
  Reception reception{context, ownership, custody, gateway, news};
  Lease lease{context, ownership, custody, news, digest(key, "member")};
  HttpRelay http;
};

Node::Node(host::Host& host, Claims& claims, net::Handler routes)
    : parts_{std::make_unique<Parts>(host, claims, std::move(routes))} {}
Node::~Node() = default;

net::Handler Node::handler() {
  return [&http = parts_->http](net::Request& request) { return http.answer(request); };
}

net::PeerHandler Node::peer_handler() {
  return [&mesh = parts_->mesh](std::shared_ptr<net::Wire> wire) {
    return mesh.accept(std::move(wire));
  };
}

Async<Outcome<>> Node::start(Address address) { return parts_->lease.start(std::move(address)); }
Async<> Node::stop() { return parts_->lease.stop(); }

Address advertised(std::string_view setting, Address listening) {
  if (setting.empty()) return listening;
  auto host = setting;
  const auto colon = host.rfind(':');
  bool valid = true;
  // An IPv6 address has a port only after its brackets.
  if (colon != std::string_view::npos && (host.find(':') == colon || host[colon - 1] == ']')) {
    const auto* end = host.data() + host.size();
    const auto read = std::from_chars(host.data() + colon + 1, end, listening.port);
    valid = read.ec == std::errc{} && read.ptr == end && listening.port - 1 < 65535;
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!valid || host.empty() || host.find_first_of("/ []") != std::string_view::npos) {
    throw std::runtime_error{"cluster.advertise: " + protocol::quote(setting) +
                             " must be HOST or HOST:PORT, such as 10.0.0.5:8080."};
  }
  listening.host = host;
  return listening;
}

}  // namespace plaza::cluster
