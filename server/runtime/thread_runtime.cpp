#include "runtime/thread_runtime.hpp"

#include <condition_variable>
#include <ctime>

#include <boost/asio/defer.hpp>
#include <boost/asio/impl/src.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>
#include <sys/resource.h>

namespace plaza::runtime {
namespace {

namespace asio = boost::asio;
using std::chrono::steady_clock;

/// The concrete executor saves two allocations a task.
const auto& concrete(const asio::any_io_executor& strand) {
  return *strand.target<asio::strand<asio::io_context::executor_type>>();
}

class SteadyAlarm final : public Runtime::Alarm {
 public:
  SteadyAlarm(const asio::any_io_executor& strand, steady_clock::time_point epoch)
      : timer_{strand}, epoch_{epoch} {}

  void set(Time at, Task task) override {
    timer_.expires_at(epoch_ + at.time_since_epoch());
    timer_.async_wait([task = std::move(task)](boost::system::error_code cancelled) {
      if (!cancelled) task();
    });
  }
  void cancel() override { timer_.cancel(); }

 private:
  asio::steady_timer timer_;
  steady_clock::time_point epoch_;
};

class ThreadPool final : public Runner {
 public:
  explicit ThreadPool(std::size_t threads) : pool_{threads} {}
  ~ThreadPool() override { pool_.join(); }

  void post(Task task) override {
    asio::post(pool_, [task = std::move(task)] { run_logging_failure(task); });
  }

 private:
  asio::thread_pool pool_;
};

void lower_priority() {
#ifdef __linux__
  // Only here is niceness a thread's own, and not the whole process's.
  constexpr int niceness = 15;
  setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

}  // namespace

ThreadRuntime::ThreadRuntime()
    : epoch_{steady_clock::now() - std::chrono::system_clock::now().time_since_epoch()},
      context_{std::make_unique<asio::io_context>()} {}

ThreadRuntime::~ThreadRuntime() = default;

void ThreadRuntime::lend_threads_while_busy(const std::stop_token& stop, std::size_t count) {
  using namespace std::chrono_literals;
  // In cores. The more is going on, the sooner a burst must be noticed. A short sample varies
  // widely, so it takes more to begin lending than to go on.
  constexpr double busy = 0.75;
  constexpr double still_busy = 0.5;
  constexpr double idle = 0.02;
  ThreadPool spare{count};
  std::mutex mutex;
  std::unique_lock lock{mutex};
  std::condition_variable_any never_notified;
  bool lends = false;
  for (double load = 0; !stop.stop_requested();) {
    lends = load >= (lends ? still_busy : busy);
    const auto start = steady_clock::now();
    const auto cpu_before = std::clock();
    const auto end = start + (lends ? 250ms : load >= idle ? 20ms : 100ms);
    for (std::size_t i = 0; lends && i < count; ++i) {
      spare.post([this, end] { context_->run_until(end); });
    }
    never_notified.wait_until(lock, stop, end, [] { return false; });
    const std::chrono::duration<double> elapsed = steady_clock::now() - start;
    load = static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC / elapsed.count();
  }
}

Guard ThreadRuntime::start(std::size_t threads, std::size_t spare_threads) {
  const auto serve = [this] {
    while (!context_->stopped()) run_logging_failure([this] { context_->run(); });
  };
  keep_running_ = asio::prefer(context_->get_executor(), asio::execution::outstanding_work.tracked);
  for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back(serve);
  if (spare_threads > 0) {
    threads_.emplace_back([this, spare_threads](const std::stop_token& stop) {
      lend_threads_while_busy(stop, spare_threads);
    });
  }
  return Guard{[this] {
    keep_running_ = {};
    threads_.clear();
  }};
}

Time ThreadRuntime::now() const {
  return Time{std::chrono::floor<Millis>(steady_clock::now() - epoch_)};
}

Runtime::Executor ThreadRuntime::make_strand() { return asio::make_strand(*context_); }

void ThreadRuntime::post(const Executor& strand, Task task) {
  asio::post(concrete(strand), std::move(task));
}

void ThreadRuntime::defer(const Executor& strand, Task task) {
  asio::defer(concrete(strand), std::move(task));
}

std::unique_ptr<Runtime::Alarm> ThreadRuntime::make_alarm(const Executor& strand) {
  return std::make_unique<SteadyAlarm>(strand, epoch_);
}

std::unique_ptr<Runner> ThreadRuntime::make_threads(std::size_t count, Priority priority) {
  auto pool = std::make_unique<ThreadPool>(count);
  // Workers of low priority have one thread.
  if (priority == Priority::low) pool->post(lower_priority);
  return pool;
}

}  // namespace plaza::runtime
