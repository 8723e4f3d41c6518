#pragma once

#include <functional>
#include <memory>
#include <utility>

#include <boost/asio/any_io_executor.hpp>

#include "core/time.hpp"

namespace plaza::runtime {

using Task = std::function<void()>;

class Runner {
 public:
  virtual ~Runner() = default;
  /// Safe from any thread. Never runs the task before it returns. If the task throws, that is
  /// logged.
  virtual void post(Task task) = 0;
};

/// The clock and the threads. All that a node decides goes by this clock and runs on these threads,
/// so the simulation can put one thread and a clock of its own in their place.
class Runtime {
 public:
  using Executor = boost::asio::any_io_executor;

  class Alarm {
   public:
    virtual ~Alarm() = default;
    /// Replaces what was set before.
    virtual void set(Time at, Task task) = 0;
    virtual void cancel() = 0;
  };

  enum class Priority {
    normal,
    /// Gives way to everything that players wait for.
    low,
  };

  virtual ~Runtime() = default;

  /// Never runs backwards.
  [[nodiscard]] virtual Time now() const = 0;

  // Use these through Strand, Timer and Worker.
  [[nodiscard]] virtual Executor make_strand() = 0;
  virtual void post(const Executor& strand, Task task) = 0;
  virtual void defer(const Executor& strand, Task task) = 0;
  [[nodiscard]] virtual std::unique_ptr<Alarm> make_alarm(const Executor& strand) = 0;
  [[nodiscard]] virtual std::unique_ptr<Runner> make_threads(std::size_t count,
                                                             Priority priority) = 0;
};

/// Runs a task, and logs what it throws: one broken invariant shouldn't end every room.
void run_logging_failure(const Task& task);

}  // namespace plaza::runtime
