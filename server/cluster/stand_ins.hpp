#pragma once

#include "cluster/context.hpp"

namespace plaza::cluster {

/// A caller for each socket that another node relays here. To the host it is like any other.
class StandIns {
 public:
  using CallerPtr = std::shared_ptr<host::Caller>;

  explicit StandIns(const Context& context);

  /// Finds or makes one. Null unless the link to its gateway is up.
  [[nodiscard]] CallerPtr add(SocketId id, const std::string& address);
  /// Null if there is none.
  [[nodiscard]] CallerPtr find(SocketId id) const;
  /// Nothing for the link of one of this node's own clients.
  [[nodiscard]] static std::optional<SocketId> id_of(const host::Link& link);

  /// Call it after giving one a player, with a Bind sent before. Returns once the gateway knows,
  /// or else the player has been told that their socket has ended.
  [[nodiscard]] Async<> confirm(SocketId id, CallerPtr caller);
  /// The link to that gateway has ended, and so have its sockets.
  void lose(NodeId gateway);

 private:
  const Context& context_;
  std::map<SocketId, CallerPtr> callers_;
};

}  // namespace plaza::cluster
