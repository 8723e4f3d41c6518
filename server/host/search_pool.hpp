#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "world/search.hpp"

namespace plaza::host {

/// Runs searches. Rooms take turns, and no room gets all the threads, so that dear searches in one
/// room never make another wait for them.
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
    std::size_t running_ = 0;
    bool in_line_ = false;
  };

  explicit SearchPool(std::size_t threads);
  /// Finishes the searches that are running, and drops the rest.
  ~SearchPool();

  void submit(const std::shared_ptr<Queue>& queue, world::SearchJob job, Done done);
  [[nodiscard]] std::size_t waiting() const;

 private:
  void work();
  /// Puts a queue in line, if it has a search that may start.
  bool line_up(const std::shared_ptr<Queue>& queue);

  std::size_t most_for_one_room_;
  mutable std::mutex mutex_;
  std::condition_variable ready_;
  std::deque<std::shared_ptr<Queue>> line_;
  std::size_t waiting_ = 0;
  bool stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace plaza::host
