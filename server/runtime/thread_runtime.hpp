#pragma once

#include <future>
#include <thread>
#include <vector>

#include "runtime/async_mutex.hpp"

namespace boost::asio {
class io_context;
}

namespace plaza::runtime {

/// The real clock, and an Asio loop whose threads all strands share. The clock is the system's at
/// start-up, and steady from then on.
class ThreadRuntime final : public Runtime {
 public:
  ThreadRuntime();
  ~ThreadRuntime() override;

  /// The guard's destruction waits until nothing is left to do or to wait for.
  ///
  /// The spare threads join in only while the process is busy. Threads that share a quiet loop wake
  /// one another at every event, which costs more than the event does.
  [[nodiscard]] Guard start(std::size_t threads, std::size_t spare_threads = 0);

  Time now() const override;
  Executor make_strand() override;
  void post(const Executor& strand, Task task) override;
  void defer(const Executor& strand, Task task) override;
  std::unique_ptr<Alarm> make_alarm(const Executor& strand) override;
  std::unique_ptr<Runner> make_threads(std::size_t count, Priority priority) override;

 private:
  void lend_threads_while_busy(const std::stop_token& stop, std::size_t count);

  /// Where 1970 lies on the steady clock.
  const std::chrono::steady_clock::time_point epoch_;
  std::unique_ptr<boost::asio::io_context> context_;
  Executor keep_running_;
  std::vector<std::jthread> threads_;
};

/// Starts a coroutine on a strand, for a thread outside the loop to wait for.
template <class T>
[[nodiscard]] std::future<T> launch(const Strand& strand, Async<T> coroutine) {
  std::promise<T> promise;
  auto future = promise.get_future();
  strand.spawn([](Async<T> work, std::promise<T> kept) -> Async<> {
    kept.set_value(co_await std::move(work));
  }(std::move(coroutine), std::move(promise)));
  return future;
}

}  // namespace plaza::runtime
