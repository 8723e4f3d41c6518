#pragma once

#include <array>
#include <list>
#include <span>
#include <string>
#include <string_view>

#include "core/client.hpp"

namespace plaza::net {

[[nodiscard]] std::size_t size_of(std::span<const std::string_view> parts);

/// The frames that a connection has yet to write, in batches of whole frames. The first batch is
/// being written, so its bytes stay where they are until pop().
class SendQueue {
 public:
  /// Copies the parts, but for one that is the whole of `shared`. The first `sent` bytes have been
  /// written, which can be so only if the queue is empty.
  void add(std::span<const std::string_view> parts, const SharedBytes& shared, std::size_t sent);

  [[nodiscard]] bool empty() const { return batches_.empty(); }
  [[nodiscard]] std::array<std::string_view, 3> front() const;
  void pop();
  /// Drops all but the first batch.
  void drop_waiting();

  /// The bytes in it, shared ones too. The largest batch doesn't count, so that a frame of any size
  /// can be sent; among small ones, the first.
  [[nodiscard]] std::size_t backlog() const;

 private:
  struct Batch {
    std::string before;
    SharedBytes shared;
    std::string after;
    /// Of all three, counting those that were sent.
    std::size_t bytes = 0;
  };

  std::list<Batch> batches_;
  std::size_t sent_ = 0;
  std::size_t total_ = 0;
  /// The sizes of the large batches that have no larger one behind them, so the largest is first.
  std::list<std::size_t> peaks_;
};

}  // namespace plaza::net
