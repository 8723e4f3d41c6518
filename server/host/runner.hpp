#pragma once

#include <functional>

namespace plaza::host {

/// Runs tasks one at a time, in the order in which they were posted.
class Runner {
 public:
  virtual ~Runner() = default;

  /// Safe from any thread. Never runs the task before it returns.
  virtual void post(std::function<void()> task) = 0;
};

}  // namespace plaza::host
