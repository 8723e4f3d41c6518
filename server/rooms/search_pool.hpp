#pragma once

#include <deque>
#include <mutex>

#include "runtime/async.hpp"
#include "world/search.hpp"

namespace plaza::rooms {

/// Runs a search on the calling thread, if it ends within some tens of microseconds.
[[nodiscard]] std::optional<nav::Result> try_short_search(const world::SearchJob& job);

/// Runs searches. Rooms take turns, and no room gets all the threads, so that dear searches in one
/// room never make another wait for them. Safe from any thread.
class SearchPool {
 public:
  /// Called on a pool thread; not at all for a search that was cancelled before it began.
  using Done = std::function<void(nav::Result)>;

  /// One room's waiting searches.
  class Queue {
    friend SearchPool;
    struct Waiting {
      world::SearchJob job;
      Done done;
      std::chrono::steady_clock::time_point since;
    };
    std::deque<Waiting> searches_;
    /// How many of the pool's tasks are this room's, and how many of those haven't begun.
    std::size_t turns_ = 0;
    std::size_t turns_ahead_ = 0;
    /// The shortest that it has been since its cancelled searches were last dropped.
    std::size_t shortest_ = 0;
  };

  SearchPool(runtime::Runtime& runtime, std::size_t threads);

  void submit(const std::shared_ptr<Queue>& queue, world::SearchJob job, Done done);
  [[nodiscard]] std::size_t waiting() const { return waiting_; }

 private:
  /// Gives the queue another turn, if it has a search for one and may. Unlocks.
  void line_up(const std::shared_ptr<Queue>& queue, std::unique_lock<std::mutex>& lock);
  /// Otherwise quick clicks behind a slow search would make the whole server seem overloaded.
  void drop_cancelled(Queue& queue);
  void take_turn(const std::shared_ptr<Queue>& queue);

  const std::size_t most_for_one_room_;
  std::mutex mutex_;
  std::atomic<std::size_t> waiting_ = 0;
  std::unique_ptr<runtime::Runner> threads_;
};

}  // namespace plaza::rooms
