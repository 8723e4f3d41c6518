#include "rooms/position_save_queue.hpp"

#include <algorithm>

namespace plaza::rooms {

void PositionSaveQueue::add(PlayerId player, Time now) {
  if (queued_.insert(player).second) queue_.push_back({player, now});
}

std::optional<Time> PositionSaveQueue::due() const {
  if (queue_.empty()) return std::nullopt;
  auto latest = Time::max();
  Millis behind_others{};
  for (std::size_t first = 0; first < queue_.size(); first += most_in_a_batch) {
    latest = std::min(latest, queue_[first].since + longest_wait - behind_others);
    behind_others += batch_pause;
  }
  return std::max(latest, last_batch_ + batch_pause);
}

std::vector<PlayerId> PositionSaveQueue::take_batch(Time now) {
  last_batch_ = now;
  std::vector<PlayerId> batch;
  for (; !queue_.empty() && batch.size() < most_in_a_batch; queue_.pop_front()) {
    batch.push_back(queue_.front().player);
    queued_.erase(batch.back());
  }
  return batch;
}

}  // namespace plaza::rooms
