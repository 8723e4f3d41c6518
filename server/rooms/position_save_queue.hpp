#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include "core/ids.hpp"
#include "core/time.hpp"

namespace plaza::rooms {

/// Those of a room who have walked since their position was stored, and whose turn it is. Storing
/// thousands at once would hold up clicks, so a crowd is taken in batches, begun early enough.
class PositionSaveQueue {
 public:
  /// How old a stored position can be when the server dies.
  static constexpr Millis longest_wait{4000};
  static constexpr std::size_t most_in_a_batch = 200;
  static constexpr Millis batch_pause{50};

  /// Does nothing for one who is waiting already.
  void add(PlayerId player, Time now);
  /// When to take the next batch.
  [[nodiscard]] std::optional<Time> due() const;
  /// Add those again who are still walking.
  [[nodiscard]] std::vector<PlayerId> take_batch(Time now);

 private:
  struct Waiting {
    PlayerId player{};
    Time since;
  };

  /// By its place in the queue.
  void make_time_for(std::size_t batch);

  std::deque<Waiting> queue_;
  boost::unordered_flat_set<PlayerId> queued_;
  Time last_batch_;
  /// So that no batch is late.
  Time begin_by_ = Time::max();
};

}  // namespace plaza::rooms
