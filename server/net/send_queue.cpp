#include "net/send_queue.hpp"

#include <algorithm>

namespace plaza::net {
namespace {

/// Small frames are joined up to this size.
constexpr std::size_t batch_bytes = 16 << 10;

}  // namespace

std::size_t size_of(std::span<const std::string_view> parts) {
  std::size_t total = 0;
  for (const auto part : parts) total += part.size();
  return total;
}

void SendQueue::add(std::span<const std::string_view> parts, const SharedBytes& shared,
                    std::size_t sent) {
  const auto bytes = size_of(parts);
  if (empty()) sent_ = sent;
  if (batches_.size() < 2 || shared || batches_.back().bytes + bytes > batch_bytes) {
    // A string that grows may have as much again to spare.
    if (batches_.size() >= 2) batches_.back().before.shrink_to_fit();
    batches_.emplace_back().before.reserve(shared ? 0 : bytes);
  }
  auto& batch = batches_.back();
  batch.bytes += bytes;
  total_ += bytes;
  if (bytes > batch_bytes) {
    while (!peaks_.empty() && peaks_.back() < bytes) peaks_.pop_back();
    peaks_.push_back(bytes);
  }
  for (const auto part : parts) {
    if (shared && part.data() == shared->data()) {
      batch.shared = shared;
    } else {
      (batch.shared ? batch.after : batch.before) += part;
    }
  }
}

std::array<std::string_view, 3> SendQueue::front() const {
  const auto& batch = batches_.front();
  std::array<std::string_view, 3> parts{batch.before, {}, batch.after};
  if (batch.shared) parts[1] = *batch.shared;
  auto sent = sent_;
  for (auto& part : parts) {
    const auto skipped = std::min(sent, part.size());
    part.remove_prefix(skipped);
    sent -= skipped;
  }
  return parts;
}

void SendQueue::pop() {
  const auto bytes = batches_.front().bytes;
  total_ -= bytes;
  if (!peaks_.empty() && peaks_.front() == bytes) peaks_.pop_front();
  batches_.pop_front();
  sent_ = 0;
}

void SendQueue::drop_waiting() {
  if (empty()) return;
  batches_.resize(1);
  total_ = batches_.front().bytes;
  peaks_.assign(total_ > batch_bytes ? 1 : 0, total_);
}

std::size_t SendQueue::backlog() const {
  if (empty()) return 0;
  return total_ - (peaks_.empty() ? batches_.front().bytes : peaks_.front());
}

}  // namespace plaza::net
