#pragma once

#include "cluster/relay/frame_relay.hpp"

namespace plaza::cluster {

/// The way to a client at another node. Many share one link, so while that is jammed, those who
/// add much to it are closed, as they would be here if they fell behind.
class RelayedSink final : public ClientSink {
 public:
  static constexpr std::size_t jam_bytes = 32 << 20;
  /// All the sockets of one address together can't make the link give up.
  static constexpr std::size_t most_bytes_in_a_jam = 256 << 10;

  RelayedSink(std::shared_ptr<FrameRelay> relay, std::int64_t socket)
      : relay_{std::move(relay)}, socket_{socket} {}

  void send(const Frame& frame) override;
  void close(CloseCode code) override;

 private:
  /// Since the link was last found free. The largest frame doesn't count, as it may be a welcome.
  struct Jammed {
    std::size_t bytes = 0;
    std::size_t largest = 0;

    [[nodiscard]] bool is_too_much() const { return bytes - largest > most_bytes_in_a_jam; }
  };

  const std::shared_ptr<FrameRelay> relay_;
  const std::int64_t socket_;
  std::mutex mutex_;
  Jammed jammed_;
};

}  // namespace plaza::cluster
