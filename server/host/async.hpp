#pragma once

// The little of Asio that rooms and routes need. Its templates are instantiated once, behind
// these declarations, which keeps every other file quick to compile.

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/asio/awaitable.hpp>
// A coroutine's promise type is only complete with this.
#include <boost/asio/use_awaitable.hpp>

#include "host/clock.hpp"
#include "host/runner.hpp"

namespace boost::asio {
class io_context;
}

namespace plaza::host {

/// A coroutine. It always resumes on the strand that it was started on.
template <class T = void>
using Async = boost::asio::awaitable<T>;

/// The threads that sockets and rooms share.
class Loop {
 public:
  Loop();
  ~Loop();

  struct Finish {
    void operator()(Loop* loop) const;
  };
  /// Its destruction waits until nothing is left to do or to wait for.
  using Running = std::unique_ptr<Loop, Finish>;

  [[nodiscard]] Running start(std::size_t threads);
  [[nodiscard]] boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
  boost::asio::any_io_executor keep_running_;
  std::vector<std::jthread> threads_;
};

/// What runs on one strand needs no lock.
class Strand final : public Runner {
 public:
  explicit Strand(Loop& loop);

  void post(std::function<void()> task) override;
  /// Like post(), but wakes no other thread, which costs more than most tasks do. This strand may
  /// then stand still until the caller's own task ends, so that must be soon.
  void hand_on(std::function<void()> task) const;
  /// Starts a coroutine here. If it throws, that is logged.
  void spawn(Async<> coroutine) const;
  /// Runs a coroutine here, for a caller on any strand.
  [[nodiscard]] Async<> run(Async<> coroutine) const;
  /// Likewise for a caller outside the loop, whose thread it blocks.
  void block_on(Async<> coroutine) const;

  [[nodiscard]] const boost::asio::any_io_executor& executor() const { return executor_; }

 private:
  boost::asio::any_io_executor executor_;
};

/// Use it on its strand only. A task that was due already may still run after a set() or cancel().
class Timer {
 public:
  explicit Timer(const Strand& strand);
  ~Timer();

  /// Replaces what was set before.
  void set(Time at, std::function<void()> task);
  void cancel();

 private:
  struct Alarm;
  std::unique_ptr<Alarm> alarm_;
};

[[nodiscard]] Async<> pause(Millis time);

/// Waits until `start` has called the function that it is given, once, from any thread.
[[nodiscard]] Async<> until(std::function<void(std::function<void()>)> start);

/// Runs a task elsewhere, and waits for it. What it throws is thrown here. The caller is suspended
/// meanwhile, so the task may use its variables by reference.
[[nodiscard]] Async<> run_on(Runner& runner, std::function<void()> task);

/// Like run_on(), for a task with a result.
template <class Task>
[[nodiscard]] Async<std::invoke_result_t<Task>> ask(Runner& runner, Task task) {
  std::optional<std::invoke_result_t<Task>> result;
  co_await run_on(runner, [&] { result.emplace(task()); });
  co_return std::move(*result);
}

/// Lets coroutines of one strand through one at a time, in order.
class Turns {
 public:
  struct Pass {
    void operator()(Turns* turns) const;
  };
  /// The next one's turn comes when this is destroyed.
  using Turn = std::unique_ptr<Turns, Pass>;

  [[nodiscard]] Async<Turn> take();

 private:
  bool taken_ = false;
  std::deque<std::function<void()>> waiting_;
};

}  // namespace plaza::host
