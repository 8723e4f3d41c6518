#include "placement/socket_table.hpp"

#include <utility>

namespace plaza::placement {

bool Socket::bind(std::shared_ptr<Route> route) {
  const std::lock_guard lock{mutex_};
  if (!ended_) route_ = std::move(route);
  return !ended_;
}

void Socket::submit(protocol::RequestId re, protocol::RoomRequest request) {
  const std::lock_guard lock{mutex_};
  if (route_) route_->submit(re, std::move(request));
}

void Socket::hang_up(bool goodbye) {
  const std::lock_guard lock{mutex_};
  ended_ = true;
  if (route_) std::exchange(route_, nullptr)->hang_up(goodbye);
}

std::shared_ptr<Socket> SocketTable::open(std::shared_ptr<ClientSink> sink) {
  const std::lock_guard lock{mutex_};
  ++last_number_;
  return sockets_[last_number_] = std::make_shared<Socket>(last_number_, std::move(sink));
}

void SocketTable::close(Socket& socket, bool goodbye) {
  socket.hang_up(goodbye);
  const std::lock_guard lock{mutex_};
  sockets_.erase(socket.number);
}

std::shared_ptr<Socket> SocketTable::find(std::int64_t number) {
  const std::lock_guard lock{mutex_};
  const auto found = sockets_.find(number);
  return found == sockets_.end() ? nullptr : found->second;
}

}  // namespace plaza::placement
