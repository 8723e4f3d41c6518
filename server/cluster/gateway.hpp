#pragma once

#include <mutex>
#include <set>
#include <unordered_map>

#include "cluster/context.hpp"

namespace plaza::cluster {

/// The sockets of this node's own clients, and where each one's player is. What another node
/// sends a client goes through the client's own link, so one who falls behind is closed here, and
/// holds up nobody else.
class Gateway {
 public:
  struct Socket {
    host::Caller* caller = nullptr;
    std::int64_t number = 0;
    /// None while the player is here, or there is none.
    NodeId player_at{};
    /// The nodes that have a stand-in for it.
    std::set<NodeId> known_at;
  };

  explicit Gateway(const Context& context);

  /// It lasts until remove().
  Socket& add(host::Caller& caller);
  /// Null if there is none.
  [[nodiscard]] Socket* find(const host::Link* link);
  [[nodiscard]] Socket* find(std::int64_t number);
  /// Hangs up at other nodes. Whatever they still do for the socket's old number is ignored.
  void detach(Socket& socket, bool goodbye);
  void remove(Socket& socket, bool goodbye);

  /// Has the clients whose players were on that node come back.
  void lose(NodeId node);

 private:
  void bind(NodeId node, std::int64_t number);
  void deliver(const Packet& packet);

  const Context& context_;
  std::unordered_map<const host::Link*, Socket> sockets_;
  std::int64_t last_number_ = 0;
  /// The lobby changes `links_` under it, and other threads read under it.
  std::mutex mutex_;
  std::unordered_map<std::int64_t, std::shared_ptr<host::Link>> links_;
};

}  // namespace plaza::cluster
