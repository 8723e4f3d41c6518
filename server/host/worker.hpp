#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "host/runner.hpp"

namespace plaza::host {

/// A thread for tasks that block or take long. It finishes them all before it is destroyed.
class Worker final : public Runner {
 public:
  enum class Priority {
    normal,
    /// Gives way to everything that players wait for.
    low,
  };

  explicit Worker(Priority priority = Priority::normal);

  void post(std::function<void()> task) override;
  /// How many tasks haven't begun yet.
  [[nodiscard]] std::size_t waiting() const;

 private:
  void work(const std::stop_token& stop);

  mutable std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::function<void()>> tasks_;
  std::jthread thread_;
};

}  // namespace plaza::host
