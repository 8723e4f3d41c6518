#include "cluster/relay/remote_clients.hpp"

#include "cluster/relay/relayed_sink.hpp"

namespace plaza::cluster {

Async<bool> RemoteClients::attach(SocketId socket,
                                  const placement::Placement::RouteMaker& make_route) {
  const auto channel = co_await mesh_.connect(socket.gateway);
  if (!channel) co_return false;
  const Bind bind{socket.number, ++last_binding_};
  const auto key = std::pair{socket.gateway, bind.binding};
  auto relay = relays_[socket.gateway].lock();
  if (!relay || relay->channel != channel) {
    relays_[socket.gateway] = relay = std::make_shared<FrameRelay>(channel, last_shared_);
  }
  auto route = make_route(std::make_shared<RelayedSink>(relay, socket.number));
  {
    const std::lock_guard lock{mutex_};
    bindings_[key] = {std::move(route), channel};
  }
  const auto bound = co_await mesh_.call(socket.gateway, bind);
  if (bound == true) co_return true;
  const std::lock_guard lock{mutex_};
  bindings_.erase(key);
  co_return false;
}

void RemoteClients::receive(NodeId from, const Packet& packet) {
  const auto& [kind, number] = packet.header;
  std::unique_lock lock{mutex_};
  const auto found = bindings_.find({from, number});
  if (found == bindings_.end()) return;
  const auto binding = found->second;
  if (kind == Packet::Kind::unbind) bindings_.erase(found);
  lock.unlock();

  if (kind == Packet::Kind::request) {
    auto relayed = decode<RelayedRequest>(packet.bytes);
    if (relayed) binding.route->submit(relayed->re, std::move(relayed->request));
  } else if (kind == Packet::Kind::hang_up) {
    binding.route->hang_up(decode<bool>(packet.bytes) == true);
  } else if (kind == Packet::Kind::unbind) {
    send_packet(*binding.channel, {Packet::Kind::unbound, number});
  }
}

void RemoteClients::lose(NodeId gateway) {
  relays_.erase(gateway);
  const std::lock_guard lock{mutex_};
  auto next = bindings_.lower_bound({gateway, 0});
  for (; next != bindings_.end() && next->first.first == gateway; next = bindings_.erase(next)) {
    next->second.route->hang_up(false);
  }
}

}  // namespace plaza::cluster
