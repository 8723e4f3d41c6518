#include "cluster/relay/frame_relay.hpp"

#include "cluster/rpc/encoding.hpp"

namespace plaza::cluster {

std::int64_t FrameRelay::number_for(const SharedBytes& bytes) {
  for (const auto& sent : sent_) {
    if (sent.bytes.lock() == bytes) return sent.number;
  }
  const auto number = ++last_shared_;
  sent_[number % sent_.size()] = {number, bytes};
  channel->send({Packet::Kind::shared_bytes, number}, {.parts = {*bytes}, .shared = bytes});
  return number;
}

std::size_t FrameRelay::send(std::int64_t socket, const Frame& frame) {
  using Kind = Packet::Kind;
  constexpr std::size_t worth_sharing = 16 << 10;
  if (!frame.shared || frame.shared->size() < worth_sharing) {
    const auto kind = frame.encoding == Encoding::json ? Kind::frame : Kind::compact_frame;
    return channel->send({kind, socket}, frame);
  }
  const std::lock_guard lock{mutex_};
  SharedFrame rest{.shared = number_for(frame.shared)};
  auto* side = &rest.before;
  for (const auto part : frame.parts) {
    if (part.data() == frame.shared->data()) {
      side = &rest.after;
    } else {
      *side += part;
    }
  }
  return channel->send({Kind::shared_frame, socket}, {.parts = {encode(rest)}});
}

}  // namespace plaza::cluster
