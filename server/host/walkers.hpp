#pragma once

#include <deque>
#include <optional>
#include <unordered_set>
#include <vector>

#include "host/clock.hpp"

namespace plaza::host {

/// Those of a room who have walked since their position was stored, and whose turn it is. Storing
/// thousands at once would hold up clicks, so a crowd is taken in batches, begun early enough.
class Walkers {
 public:
  /// How old a stored position can be when the server dies.
  static constexpr Millis longest_wait{4000};
  static constexpr std::size_t most_in_a_batch = 200;
  static constexpr Millis batch_pause{50};

  /// Does nothing for one who is waiting already.
  void add(protocol::PlayerId player, Time now);
  /// When to take the next batch.
  [[nodiscard]] std::optional<Time> due() const;
  /// Add those again who are still walking.
  [[nodiscard]] std::vector<protocol::PlayerId> take_batch(Time now);

 private:
  struct Waiting {
    protocol::PlayerId player{};
    Time since;
  };

  std::deque<Waiting> queue_;
  std::unordered_set<protocol::PlayerId> queued_;
  Time last_batch_;
};

}  // namespace plaza::host
