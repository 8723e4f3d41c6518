#include "people/player_ids.hpp"

namespace plaza::people {

Async<Result<>> PlayerIds::reserve_if_low() {
  if (std::ssize(unused_) > block_size / 2) co_return Result<>{};
  const auto last = co_await storage_.call(
      [this](store::Store& store) { return store.reserve_players(block_size, highest_); });
  if (!last) co_return refused(last);
  highest_ = *last;
  for (auto id = number_of(*last) - block_size + 1; id <= number_of(*last); ++id) {
    unused_.push_back(PlayerId{id});
  }
  co_return Result<>{};
}

Async<> PlayerIds::reserve_ahead() { std::ignore = co_await reserve_(); }

Async<Result<PlayerId>> PlayerIds::next() {
  while (unused_.empty()) {
    const auto reserved = co_await reserve_();
    if (!reserved) co_return refused(reserved);
  }
  const auto id = unused_.front();
  unused_.pop_front();
  if (std::ssize(unused_) <= block_size / 2) control_.spawn(reserve_ahead());
  co_return id;
}

}  // namespace plaza::people
