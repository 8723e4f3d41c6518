#pragma once

#include "cluster/relay/frame_relay.hpp"
#include "cluster/rpc/mesh.hpp"

namespace plaza::cluster {

/// The far end of a relay: the sockets at other nodes whose players are here. To a room they are
/// like any other.
class RemoteClients {
 public:
  explicit RemoteClients(Mesh& mesh) : mesh_{mesh} {}

  /// See Placement::attach(). Once it has succeeded, the gateway knows.
  [[nodiscard]] Async<bool> attach(SocketId socket,
                                   const placement::Placement::RouteMaker& make_route);
  /// Takes `request`, `hang_up` and `unbind`. Safe from any thread.
  void receive(NodeId from, const Packet& packet);
  /// The link to that gateway has ended, and so have its sockets.
  void lose(NodeId gateway);

 private:
  struct Binding {
    std::shared_ptr<placement::Route> route;
    std::shared_ptr<Channel> channel;
  };

  Mesh& mesh_;
  std::int64_t last_binding_ = 0;
  std::atomic<std::int64_t> last_shared_ = 0;
  std::map<NodeId, std::weak_ptr<FrameRelay>> relays_;
  std::mutex mutex_;
  std::map<std::pair<NodeId, std::int64_t>, Binding> bindings_;
};

}  // namespace plaza::cluster
