#include "cluster/relay/relayed_sink.hpp"

#include "cluster/rpc/encoding.hpp"
#include "net/send_queue.hpp"

namespace plaza::cluster {

void RelayedSink::send(const Frame& frame) {
  const std::lock_guard lock{mutex_};
  if (jammed_.is_too_much()) return;
  if (relay_->send(socket_, frame) < jam_bytes) {
    jammed_ = {};
    return;
  }
  const auto bytes = net::size_of(frame.parts);
  jammed_ = {jammed_.bytes + bytes, std::max(jammed_.largest, bytes)};
  if (jammed_.is_too_much()) close(CloseCode::overload);
}

void RelayedSink::close(CloseCode code) {
  send_packet(*relay_->channel, {Packet::Kind::close, socket_}, encode(code));
}

}  // namespace plaza::cluster
