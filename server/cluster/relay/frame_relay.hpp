#pragma once

#include <mutex>

#include "cluster/rpc/channel.hpp"
#include "cluster/rpc/messages.hpp"

namespace plaza::cluster {

/// Sends clients' frames to their gateway. Large shared bytes cross the link once, however many
/// get them. Safe from any thread.
class FrameRelay {
 public:
  /// `last_shared` numbers the shared bytes of all of this node's relays.
  FrameRelay(std::shared_ptr<Channel> its_channel, std::atomic<std::int64_t>& last_shared)
      : channel{std::move(its_channel)}, last_shared_{last_shared} {}

  /// In bytes on the link.
  struct Queued {
    std::size_t added = 0;
    std::size_t waiting = 0;
  };

  Queued send(std::int64_t socket, const Frame& frame);

  const std::shared_ptr<Channel> channel;

 private:
  struct Sent {
    std::int64_t number = 0;
    std::weak_ptr<const std::string> bytes;
  };

  /// Nothing unless the gateway still has them.
  [[nodiscard]] std::optional<std::int64_t> number_of(const SharedBytes& bytes) const;
  /// Sends them, and returns their number.
  [[nodiscard]] std::int64_t share(const SharedBytes& bytes);

  std::atomic<std::int64_t>& last_shared_;
  std::mutex mutex_;
  /// By number, modulo their count, as the gateway keeps them.
  std::array<Sent, shared_bytes_kept> sent_;
};

}  // namespace plaza::cluster
