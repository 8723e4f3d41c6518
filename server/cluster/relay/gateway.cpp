#include "cluster/relay/gateway.hpp"

namespace plaza::cluster {
namespace {

class RelayRoute final : public placement::Route {
 public:
  RelayRoute(std::shared_ptr<Channel> channel, std::int64_t binding)
      : channel_{std::move(channel)}, binding_{binding} {}
  ~RelayRoute() override { send_packet(*channel_, {Packet::Kind::unbind, binding_}); }

  void submit(protocol::RequestId re, protocol::RoomRequest request) override {
    send_packet(*channel_, {Packet::Kind::request, binding_},
                encode(RelayedRequest{re, std::move(request)}));
  }
  void hang_up(bool goodbye) override {
    send_packet(*channel_, {Packet::Kind::hang_up, binding_}, encode(goodbye));
  }

 private:
  std::shared_ptr<Channel> channel_;
  std::int64_t binding_;
};

}  // namespace

Gateway::Gateway(Mesh& mesh, placement::SocketTable& sockets) : mesh_{mesh}, sockets_{sockets} {
  mesh.handle<Bind>([this](NodeId from, Bind& message) { return bind(from, message); });
}

Async<bool> Gateway::bind(NodeId node, const Bind& bind) {
  const auto key = std::pair{node, bind.binding};
  // Before the wait, since the node forgets its binding if the link is lost meanwhile.
  {
    const std::lock_guard lock{mutex_};
    bindings_[key] = bind.socket;
  }
  const auto channel = co_await mesh_.connect(node);
  const auto socket = sockets_.find(bind.socket);
  if (!channel || !socket) {
    const std::lock_guard lock{mutex_};
    bindings_.erase(key);
    co_return false;
  }
  co_return socket->bind(std::make_shared<RelayRoute>(channel, bind.binding));
}

void Gateway::receive(NodeId from, const Packet& packet) {
  using Kind = Packet::Kind;
  const auto& [kind, number] = packet.header;
  if (kind == Kind::unbound) {
    const std::lock_guard lock{mutex_};
    bindings_.erase({from, number});
    return;
  }
  if (kind == Kind::shared_bytes) {
    Shared shared{number, std::make_shared<std::string>(packet.bytes)};
    const std::lock_guard lock{mutex_};
    shared_[from][number % shared_bytes_kept] = std::move(shared);
    return;
  }
  const auto socket = sockets_.find(number);
  if (!socket) return;
  auto& sink = *socket->sink;
  if (kind == Kind::frame) return sink.send({Encoding::json, {packet.bytes}});
  if (kind == Kind::compact_frame) return sink.send({Encoding::compact, {packet.bytes}});
  if (kind == Kind::shared_frame) return send_shared(from, packet.bytes, sink);
  sink.close(decode<CloseCode>(packet.bytes).value_or(CloseCode::restart));
}

void Gateway::send_shared(NodeId from, std::string_view packet, ClientSink& sink) {
  const auto frame = decode<SharedFrame>(packet).value_or(SharedFrame{});
  std::unique_lock lock{mutex_};
  const auto [number, bytes] = shared_[from][frame.shared % shared_bytes_kept];
  lock.unlock();
  if (!bytes || number != frame.shared) return sink.close(CloseCode::restart);
  sink.send({.parts = {frame.before, *bytes, frame.after}, .shared = bytes});
}

void Gateway::lose(NodeId node) {
  const std::lock_guard lock{mutex_};
  shared_.erase(node);
  auto next = bindings_.lower_bound({node, 0});
  for (; next != bindings_.end() && next->first.first == node; next = bindings_.erase(next)) {
    if (const auto socket = sockets_.find(next->second)) socket->sink->close(CloseCode::restart);
  }
}

}  // namespace plaza::cluster
