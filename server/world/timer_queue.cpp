#include "world/timer_queue.hpp"

namespace plaza::world {

void TimerQueue::set(PlayerId player, Due what, Time at) {
  clear(player, what);
  by_player_[player][static_cast<std::size_t>(what)] = at;
  in_order_.insert({at, player, what});
}

void TimerQueue::clear(PlayerId player, Due what) {
  const auto times = by_player_.find(player);
  if (times == by_player_.end()) return;
  auto& at = times->second[static_cast<std::size_t>(what)];
  if (at) in_order_.erase({*at, player, what});
  at.reset();
}

void TimerQueue::clear(PlayerId player) {
  for (std::size_t what = 0; what < Times{}.size(); ++what) clear(player, static_cast<Due>(what));
  by_player_.erase(player);
}

std::optional<Time> TimerQueue::next() const {
  if (in_order_.empty()) return std::nullopt;
  return in_order_.begin()->at;
}

std::optional<Deadline> TimerQueue::take(Time now) {
  if (in_order_.empty() || in_order_.begin()->at > now) return std::nullopt;
  const auto deadline = *in_order_.begin();
  clear(deadline.player, deadline.what);
  return deadline;
}

}  // namespace plaza::world
