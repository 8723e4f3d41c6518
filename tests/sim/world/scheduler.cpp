#include "sim/world/scheduler.hpp"

#include <deque>
#include <optional>

#include <boost/asio/execution_context.hpp>

namespace plaza::sim {

namespace execution = boost::asio::execution;

struct Scheduler::Queue {
  Scheduler& scheduler;
  std::shared_ptr<Process::State> process;
  std::deque<Task> tasks;
  Time busy_until;
  /// It is among the ready ones, is running, or has a timer that lists it.
  bool listed = false;

  [[nodiscard]] Time free_at() const { return std::max(busy_until, process->frozen_until); }
};

bool Scheduler::step(Time limit) {
  while (!ready_.empty()) {
    std::swap(random_.pick(ready_), ready_.back());
    auto queue = std::move(ready_.back());
    ready_.pop_back();
    if (random_.one_in(steadiness_)) queue->busy_until = now_ + random_.delay(Millis{40});
    if (queue->free_at() <= now_) {
      run_next_of(queue);
      return true;
    }
    list(std::move(queue));
  }
  if (timers_.empty() || timers_.begin()->first > limit) {
    now_ = std::max(now_, limit);
    return false;
  }
  // All that is due at one moment is set off together, so that it can interleave.
  now_ = std::max(now_, timers_.begin()->first);
  ++steps_;
  while (!timers_.empty() && timers_.begin()->first <= now_) {
    timers_.extract(timers_.begin()).mapped()();
  }
  return true;
}

Time Scheduler::read_clock() {
  if (running_ != nullptr && std::exchange(has_read_clock_, true)) stall(slowness);
  return now_;
}

void Scheduler::run_next_of(const std::shared_ptr<Queue>& queue) {
  ++steps_;
  running_ = queue.get();
  taken_ = {};
  has_read_clock_ = false;
  std::exception_ptr failure;
  try {
    const auto task = std::move(queue->tasks.front());
    queue->tasks.pop_front();
    task();
  } catch (...) {
    failure = std::current_exception();
  }
  running_ = nullptr;
  --queue->process->pending;
  queue->busy_until = now_ + taken_;
  queue->listed = !queue->tasks.empty();
  if (queue->listed) list(queue);
  if (failure) std::rethrow_exception(failure);
}

void Scheduler::list(std::shared_ptr<Queue> queue) {
  const auto at = queue->free_at();
  if (at <= now_) return ready_.push_back(std::move(queue));
  timers_.emplace(at, [this, queue = std::move(queue)] { list(queue); });
}

void Scheduler::post(const std::shared_ptr<Queue>& queue, Task task) {
  if (queue->process->ended) return;
  ++queue->process->pending;
  if (running_ == nullptr || taken_ == Millis{}) return push(queue, std::move(task));
  after(taken_, [this, queue, task = std::move(task)] { push(queue, task); });
}

void Scheduler::push(const std::shared_ptr<Queue>& queue, Task task) {
  queue->tasks.push_back(std::move(task));
  if (!std::exchange(queue->listed, true)) list(queue);
}

class Scheduler::Alarm final : public runtime::Runtime::Alarm {
 public:
  explicit Alarm(std::shared_ptr<Queue> queue) : queue_{std::move(queue)} {}
  ~Alarm() override { unset(); }

  void set(Time at, Task task) override {
    unset();
    ++queue_->process->pending;
    timer_ = queue_->scheduler.timers_.emplace(at, [this, task = std::move(task)] {
      timer_.reset();
      queue_->scheduler.push(queue_, task);
    });
  }
  void cancel() override { unset(); }

 private:
  void unset() {
    if (!timer_) return;
    --queue_->process->pending;
    queue_->scheduler.timers_.erase(*std::exchange(timer_, std::nullopt));
  }

  std::shared_ptr<Queue> queue_;
  std::optional<Timers::iterator> timer_;
};

/// Like a strand, it runs a task of its own at once unless Asio asks it not to.
template <bool MayRunAtOnce>
class Process::QueueExecutor {
 public:
  std::shared_ptr<Scheduler::Queue> queue;

  template <class Function>
  void execute(Function function) const {
    if (MayRunAtOnce && queue->scheduler.running_ == queue.get()) return function();
    queue->scheduler.post(queue,
                          [held = std::make_shared<Function>(std::move(function))] { (*held)(); });
  }

  [[nodiscard]] QueueExecutor<false> require(execution::blocking_t::never_t /*never*/) const {
    return {queue};
  }
  [[nodiscard]] static boost::asio::execution_context& query(execution::context_t /*context*/) {
    static boost::asio::execution_context unused;
    return unused;
  }
  friend bool operator==(const QueueExecutor&, const QueueExecutor&) noexcept = default;
};

class Process::Thread final : public runtime::Runner {
 public:
  explicit Thread(Process& process) : process_{process}, strand_{process.make_strand()} {}
  void post(Task task) override { process_.post(strand_, std::move(task)); }

 private:
  Process& process_;
  Executor strand_;
};

Process::Executor Process::make_strand() {
  return QueueExecutor<true>{std::make_shared<Scheduler::Queue>(scheduler_, state_)};
}

void Process::post(const Executor& strand, Task task) {
  scheduler_.post(strand.target<QueueExecutor<true>>()->queue, std::move(task));
}

std::unique_ptr<Process::Alarm> Process::make_alarm(const Executor& strand) {
  return std::make_unique<Scheduler::Alarm>(strand.target<QueueExecutor<true>>()->queue);
}

std::unique_ptr<runtime::Runner> Process::make_threads(std::size_t /*count*/,
                                                       Priority /*priority*/) {
  return std::make_unique<Thread>(*this);
}

}  // namespace plaza::sim
