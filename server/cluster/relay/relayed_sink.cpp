#include "cluster/relay/relayed_sink.hpp"

#include "cluster/rpc/encoding.hpp"

namespace plaza::cluster {

void RelayedSink::send(const Frame& frame) {
  const std::lock_guard lock{mutex_};
  if (jammed_.is_too_much()) return;
  const auto [added, waiting] = relay_->send(socket_, frame);
  if (waiting < jam_bytes) {
    jammed_ = {};
    return;
  }
  jammed_ = {jammed_.bytes + added, std::max(jammed_.largest, added)};
  if (jammed_.is_too_much()) close(CloseCode::overload);
}

void RelayedSink::close(CloseCode code) {
  send_packet(*relay_->channel, {Packet::Kind::close, socket_}, encode(code));
}

}  // namespace plaza::cluster
