#include "rooms/position_save_queue.hpp"

#include <algorithm>

namespace plaza::rooms {

void PositionSaveQueue::add(PlayerId player, Time now) {
  if (!queued_.insert(player).second) return;
  queue_.push_back({player, now});
  if (queue_.size() % most_in_a_batch == 1) make_time_for((queue_.size() - 1) / most_in_a_batch);
}

void PositionSaveQueue::make_time_for(std::size_t batch) {
  const auto behind_others = batch_pause * static_cast<std::int64_t>(batch);
  begin_by_ =
      std::min(begin_by_, queue_[batch * most_in_a_batch].since + longest_wait - behind_others);
}

std::optional<Time> PositionSaveQueue::due() const {
  if (queue_.empty()) return std::nullopt;
  return std::max(begin_by_, last_batch_ + batch_pause);
}

std::vector<PlayerId> PositionSaveQueue::take_batch(Time now) {
  last_batch_ = now;
  std::vector<PlayerId> batch;
  for (; !queue_.empty() && batch.size() < most_in_a_batch; queue_.pop_front()) {
    batch.push_back(queue_.front().player);
    queued_.erase(batch.back());
  }
  begin_by_ = Time::max();
  for (std::size_t later = 0; later * most_in_a_batch < queue_.size(); ++later)
    make_time_for(later);
  return batch;
}

}  // namespace plaza::rooms
