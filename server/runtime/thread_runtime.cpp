#include "runtime/thread_runtime.hpp"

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

Guard ThreadRuntime::start(std::size_t threads) {
  const auto serve = [this] {
    while (!context_->stopped()) run_logging_failure([this] { context_->run(); });
  };
  keep_running_ = asio::prefer(context_->get_executor(), asio::execution::outstanding_work.tracked);
  for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back(serve);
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
