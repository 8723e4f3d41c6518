#include "cluster/gateway.hpp"

namespace plaza::cluster {

Gateway::Gateway(const Context& context) : context_{context} {
  context.mesh.on_client_packet = [this](const Packet& packet) { deliver(packet); };
  handle<Bind>(context.mesh, [this](NodeId from, Bind& message) { bind(from, message.socket); });
}

Gateway::Socket& Gateway::add(host::Caller& caller) {
  auto& socket = sockets_[caller.link.get()];
  if (socket.number == 0) {
    socket = {&caller, ++last_number_};
    const std::lock_guard lock{mutex_};
    links_[socket.number] = caller.link;
  }
  return socket;
}

Gateway::Socket* Gateway::find(const host::Link* link) {
  const auto found = sockets_.find(link);
  return found == sockets_.end() ? nullptr : &found->second;
}

Gateway::Socket* Gateway::find(std::int64_t number) {
  const auto found = links_.find(number);
  return found == links_.end() ? nullptr : find(found->second.get());
}

void Gateway::detach(Socket& socket, bool goodbye) {
  for (const auto node : socket.known_at) note(context_.mesh, node, HangUp{socket.number, goodbye});
  const std::lock_guard lock{mutex_};
  links_.erase(socket.number);
  socket = {socket.caller};
}

void Gateway::remove(Socket& socket, bool goodbye) {
  detach(socket, goodbye);
  sockets_.erase(socket.caller->link.get());
}

void Gateway::bind(NodeId node, std::int64_t number) {
  auto* socket = find(number);
  if (socket == nullptr) return note(context_.mesh, node, HangUp{number});
  socket->player_at = node;
  socket->known_at.insert(node);
  socket->caller->relayed = true;
}

void Gateway::lose(NodeId node) {
  for (auto& [link, socket] : sockets_) {
    if (socket.player_at == node) socket.caller->link->close(protocol::CloseCode::restart);
  }
}

void Gateway::deliver(const Packet& packet) {
  std::unique_lock lock{mutex_};
  const auto found = links_.find(packet.header.number);
  if (found == links_.end()) return;
  const auto link = found->second;
  lock.unlock();
  if (packet.header.kind == Packet::Kind::frame) {
    link->send({&packet.bytes, 1});
  } else {
    link->close(unpack<protocol::CloseCode>(packet.bytes));
  }
}

}  // namespace plaza::cluster
