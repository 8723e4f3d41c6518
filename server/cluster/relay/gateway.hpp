#pragma once

#include "cluster/rpc/mesh.hpp"

namespace plaza::cluster {

/// The near end of a relay: this node's own clients, whose players are on other nodes. What a node
/// sends a client goes through the client's own socket, so one who falls behind is closed here,
/// and holds up nobody else.
class Gateway {
 public:
  Gateway(Mesh& mesh, placement::SocketTable& sockets);

  /// Takes the kinds from `frame` to `unbound`. Safe from any thread.
  void receive(NodeId from, const Packet& packet);
  /// Has every client that the node may still owe an answer come back.
  void lose(NodeId node);

 private:
  struct Shared {
    std::int64_t number = 0;
    SharedBytes bytes;
  };

  [[nodiscard]] Async<bool> bind(NodeId node, const Bind& bind);
  void send_shared(NodeId from, std::string_view packet, ClientSink& sink);

  Mesh& mesh_;
  placement::SocketTable& sockets_;
  std::mutex mutex_;
  /// The socket of each binding, until its node has said that it will send no more.
  std::map<std::pair<NodeId, std::int64_t>, std::int64_t> bindings_;
  std::map<NodeId, std::array<Shared, shared_bytes_kept>> shared_;
};

}  // namespace plaza::cluster
