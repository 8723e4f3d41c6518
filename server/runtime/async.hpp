#pragma once

// The little of Asio that the server needs. Its templates are instantiated once, behind these
// declarations, which keeps every other file quick to compile.
//
// GCC 12 mishandles a temporary that braces or `?:` make inside a co_await expression. Give such a
// value a name first, and let lambdas there capture by reference only.

#include <atomic>
#include <optional>
#include <utility>

#include <boost/asio/awaitable.hpp>
// A coroutine's promise type is only complete with this.
#include <boost/asio/use_awaitable.hpp>

#include "runtime/runtime.hpp"

namespace plaza {

/// A coroutine. It always resumes on the strand that it was started on.
template <class T = void>
using Async = boost::asio::awaitable<T>;

}  // namespace plaza

namespace plaza::runtime {

/// Runs tasks one at a time and in order, so what stays on one strand needs no lock. A copy is the
/// same strand.
class Strand final : public Runner {
 public:
  explicit Strand(Runtime& runtime) : runtime_{&runtime}, executor_{runtime.make_strand()} {}

  [[nodiscard]] Time now() const { return runtime_->now(); }

  void post(Task task) override { runtime_->post(executor_, std::move(task)); }
  /// Like post(), but wakes no other thread, which costs more than most tasks do. This strand may
  /// then stand still until the caller's own task ends, so that must be soon.
  void defer(Task task) const { runtime_->defer(executor_, std::move(task)); }

  /// Starts a coroutine here, perhaps before this returns, so hold no lock. If it throws, that is
  /// logged.
  void spawn(Async<> coroutine) const;
  /// Runs a coroutine here, for a caller on any strand.
  [[nodiscard]] Async<> run(Async<> coroutine) const;
  template <class T>
  [[nodiscard]] Async<T> run(Async<T> coroutine) const {
    std::optional<T> result;
    co_await run(keep(std::move(coroutine), result));
    co_return std::move(*result);
  }

  [[nodiscard]] Runtime& runtime() const { return *runtime_; }
  [[nodiscard]] const Runtime::Executor& executor() const { return executor_; }

 private:
  template <class T>
  static Async<> keep(Async<T> coroutine, std::optional<T>& result) {
    result.emplace(co_await std::move(coroutine));
  }

  Runtime* runtime_;
  Runtime::Executor executor_;
};

/// Use it on its strand only. A task that was due already may still run after a set() or cancel().
class Timer {
 public:
  explicit Timer(const Strand& strand) : alarm_{strand.runtime().make_alarm(strand.executor())} {}

  /// Replaces what was set before.
  void set(Time at, Task task) { alarm_->set(at, std::move(task)); }
  void cancel() { alarm_->cancel(); }

 private:
  std::unique_ptr<Runtime::Alarm> alarm_;
};

/// Threads for tasks that block or take long. One thread takes them in order. All are finished
/// before it is destroyed.
class Worker final : public Runner {
 public:
  explicit Worker(Runtime& runtime, Runtime::Priority priority = Runtime::Priority::normal,
                  std::size_t threads = 1)
      : threads_{runtime.make_threads(threads, priority)} {}

  void post(Task task) override;
  /// How many tasks haven't begun yet.
  [[nodiscard]] std::size_t waiting() const { return waiting_; }

 private:
  std::atomic<std::size_t> waiting_ = 0;
  std::unique_ptr<Runner> threads_;
};

/// Waits until `start` has called the function that it is given, once, from any thread.
[[nodiscard]] Async<> until(std::function<void(Task)> start);

// Call these two on `strand`.
[[nodiscard]] Async<> pause(const Strand& strand, Millis time);
/// Waits for `work`, but no longer than `patience`. It then goes on by itself.
[[nodiscard]] Async<> wait_at_most(const Strand& strand, Millis patience, Async<> work);

/// Runs a task elsewhere, and waits for it. What it throws is thrown here. The caller is suspended
/// meanwhile, so the task may use its variables by reference.
[[nodiscard]] Async<> run_on(Runner& runner, Task task);

/// Like run_on(), for a task with a result.
template <class Function>
[[nodiscard]] Async<std::invoke_result_t<Function>> ask(Runner& runner, Function task) {
  std::optional<std::invoke_result_t<Function>> result;
  co_await run_on(runner, [&] { result.emplace(task()); });
  co_return std::move(*result);
}

}  // namespace plaza::runtime
