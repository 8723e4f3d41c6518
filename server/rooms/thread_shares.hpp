#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <unordered_map>

#include "core/ids.hpp"
#include "core/time.hpp"

namespace plaza::rooms {

/// All rooms run on a few threads, and a click in a crowd can cost a thousand times the usual. So
/// while an address takes more than its share of their time, those of its players rest who take
/// more than theirs. Safe from any thread.
class ThreadShares {
 public:
  void charge(const std::string& address, PlayerId player, Millis spent, Time now);
  /// Quick, and nearly always false.
  [[nodiscard]] bool is_any_over(Time now) const { return now < all_within_from_.load(); }
  [[nodiscard]] bool must_rest(const std::string& address, PlayerId player, Time now) const;

 private:
  /// When each one's share will have paid for all that they have spent.
  template <class Key>
  using Accounts = std::unordered_map<Key, Time>;

  mutable std::mutex mutex_;
  Accounts<std::string> addresses_;
  Accounts<PlayerId> players_;
  Time tidied_;
  /// From then on no address is over its share.
  std::atomic<Time> all_within_from_{};
};

}  // namespace plaza::rooms
