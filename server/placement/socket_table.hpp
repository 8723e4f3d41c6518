#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "core/client.hpp"
#include "protocol/traits.hpp"

namespace plaza::placement {

/// Takes a socket's requests to its player's room. Safe from any thread.
class Route {
 public:
  virtual ~Route() = default;
  virtual void submit(protocol::RequestId re, protocol::RoomRequest request) = 0;
  /// The socket has ended, with a goodbye or without.
  virtual void hang_up(bool goodbye) = 0;
};

/// A client's socket, at its gateway. Safe from any thread.
class Socket {
 public:
  Socket(std::int64_t its_number, std::shared_ptr<ClientSink> its_sink)
      : number{its_number}, sink{std::move(its_sink)} {}

  /// False if the socket has ended. Nothing reaches the earlier route after this.
  [[nodiscard]] bool bind(std::shared_ptr<Route> route);
  void submit(protocol::RequestId re, protocol::RoomRequest request);
  void hang_up(bool goodbye);

  const std::int64_t number;
  const std::shared_ptr<ClientSink> sink;

 private:
  std::mutex mutex_;
  std::shared_ptr<Route> route_;
  bool ended_ = false;
};

/// The sockets of this node's own clients. Safe from any thread.
class SocketTable {
 public:
  [[nodiscard]] std::shared_ptr<Socket> open(std::shared_ptr<ClientSink> sink);
  void close(Socket& socket, bool goodbye);
  /// Null once it has been closed.
  [[nodiscard]] std::shared_ptr<Socket> find(std::int64_t number);

 private:
  std::mutex mutex_;
  std::unordered_map<std::int64_t, std::shared_ptr<Socket>> sockets_;
  std::int64_t last_number_ = 0;
};

}  // namespace plaza::placement
