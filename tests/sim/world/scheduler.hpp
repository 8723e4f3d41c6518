#pragma once

#include <map>
#include <vector>

#include "runtime/runtime.hpp"
#include "sim/world/random.hpp"

namespace plaza::sim {

using runtime::Task;

/// The clock, and the one thread that stands for all threads of all servers. Each step runs the
/// next task of one strand or worker, picked at random. Time passes while none is ready,
/// and on a slow machine also within a task.
class Scheduler {
 public:
  struct Queue;

  /// One task in `steadiness` is held up for a moment, as by a busy machine.
  Scheduler(Random& random, std::size_t steadiness) : random_{random}, steadiness_{steadiness} {}

  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  /// False if nothing is due by `limit`, where the clock then stands. Throws what the task throws.
  bool step(Time limit);
  /// For what happens outside any server.
  void after(Millis delay, Task task) { timers_.emplace(now_ + delay, std::move(task)); }
  /// The task that is running blocks its thread for so long, which delays what it posts.
  void take_time(Millis time) { taken_ += time; }
  /// The task that is running sees the clock move on, and everything else waits.
  void stall(Millis time) { now_ += time; }

  /// So much passes between one task's looks at the clock.
  Millis slowness{};

 private:
  friend class Process;
  class Alarm;
  using Timers = std::multimap<Time, Task>;

  Time read_clock();
  void post(const std::shared_ptr<Queue>& queue, Task task);
  void push(const std::shared_ptr<Queue>& queue, Task task);
  /// Lists a queue that has tasks, now or once it is free.
  void list(std::shared_ptr<Queue> queue);
  void run_next_of(const std::shared_ptr<Queue>& queue);

  Random& random_;
  const std::size_t steadiness_;
  Time now_ = std::chrono::sys_days{std::chrono::year{2030} / 1 / 1};
  std::uint64_t steps_ = 0;
  Timers timers_;
  std::vector<std::shared_ptr<Queue>> ready_;
  const Queue* running_ = nullptr;
  Millis taken_{};
  bool has_read_clock_ = false;
};

/// The threads of one server.
class Process final : public runtime::Runtime {
 public:
  struct State {
    /// Tasks and alarms.
    std::size_t pending = 0;
    Time frozen_until;
    bool ended = false;
  };

  explicit Process(Scheduler& scheduler) : scheduler_{scheduler} {}
  ~Process() override { end(); }

  /// As by SIGSTOP.
  void freeze(Millis time) { state_->frozen_until = now() + time; }
  /// Whether a real one's threads would have ended.
  [[nodiscard]] bool is_idle() const { return state_->pending == 0; }
  /// Whatever is posted from now on is dropped.
  void end() { state_->ended = true; }

  Time now() const override { return scheduler_.read_clock(); }
  Executor make_strand() override;
  void post(const Executor& strand, Task task) override;
  void defer(const Executor& strand, Task task) override { post(strand, std::move(task)); }
  std::unique_ptr<Alarm> make_alarm(const Executor& strand) override;
  std::unique_ptr<runtime::Runner> make_threads(std::size_t count, Priority priority) override;

 private:
  template <bool MayRunAtOnce>
  class QueueExecutor;
  class Thread;

  Scheduler& scheduler_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace plaza::sim
