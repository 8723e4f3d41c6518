#include "cluster/relay/frame_relay.hpp"

#include "cluster/rpc/encoding.hpp"
#include "net/send_queue.hpp"

namespace plaza::cluster {

std::optional<std::int64_t> FrameRelay::number_of(const SharedBytes& bytes) const {
  for (const auto& sent : sent_) {
    if (sent.bytes.lock() == bytes) return sent.number;
  }
  return std::nullopt;
}

std::int64_t FrameRelay::share(const SharedBytes& bytes) {
  const auto number = ++last_shared_;
  sent_[number % sent_.size()] = {number, bytes};
  channel->send({Packet::Kind::shared_bytes, number}, {.parts = {*bytes}, .shared = bytes});
  return number;
}

FrameRelay::Queued FrameRelay::send(std::int64_t socket, const Frame& frame) {
  using Kind = Packet::Kind;
  constexpr std::size_t worth_sharing = 16 << 10;
  if (!frame.shared || frame.shared->size() < worth_sharing) {
    const auto kind = frame.encoding == Encoding::json ? Kind::frame : Kind::compact_frame;
    return {net::size_of(frame.parts), channel->send({kind, socket}, frame)};
  }
  const std::lock_guard lock{mutex_};
  const auto known = number_of(frame.shared);
  SharedFrame rest{.shared = known ? *known : share(frame.shared)};
  auto* side = &rest.before;
  for (const auto part : frame.parts) {
    if (part.data() == frame.shared->data()) {
      side = &rest.after;
    } else {
      *side += part;
    }
  }
  const auto encoded = encode(rest);
  return {encoded.size() + (known ? 0 : frame.shared->size()),
          channel->send({Kind::shared_frame, socket}, {.parts = {encoded}})};
}

}  // namespace plaza::cluster
