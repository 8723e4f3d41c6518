#include "runtime/async_mutex.hpp"

namespace plaza::runtime {

Async<Guard> AsyncMutex::lock(Urgency urgency) {
  if (std::exchange(locked_, true)) {
    auto& queue = urgency == Urgency::urgent ? urgent_ : waiting_;
    co_await until([&queue](Task go) { queue.push_back(std::move(go)); });
  }
  co_return Guard{[this] {
    auto& next = urgent_.empty() ? waiting_ : urgent_;
    locked_ = !next.empty();
    if (!locked_) return;
    next.front()();
    next.pop_front();
  }};
}

Async<Guard> KeyedMutex::lock(std::string key, Urgency urgency) {
  auto held = std::make_shared<Guard>(co_await mutexes_[key].lock(urgency));
  co_return Guard{[this, key, held] {
    *held = {};
    if (!mutexes_.at(key).locked()) mutexes_.erase(key);
  }};
}

Async<Guard> KeyedMutex::lock_one_of(unsigned lanes, const std::string& key) {
  const auto load = [this](const std::string& lane) {
    return locked(lane) ? 1 + waiting(lane) : 0;
  };
  auto shortest = key + "#0";
  for (unsigned number = 1; number < lanes; ++number) {
    auto lane = key + '#' + std::to_string(number);
    if (load(lane) < load(shortest)) shortest = std::move(lane);
  }
  return lock(std::move(shortest));
}

Guard WaitGroup::enter() {
  ++count_;
  return Guard{[this] {
    if (--count_ > 0) return;
    for (const auto& go : std::exchange(waiting_, {})) go();
  }};
}

Async<> WaitGroup::wait() {
  while (count_ > 0) co_await until([this](Task go) { waiting_.push_back(std::move(go)); });
}

}  // namespace plaza::runtime
