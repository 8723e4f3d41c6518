#include "runtime/async.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>

#include "telemetry/log.hpp"

namespace plaza::runtime {
namespace {

namespace asio = boost::asio;

Async<> then_call(Async<> work, Task done) {
  co_await std::move(work);
  done();
}

}  // namespace

void run_logging_failure(const Task& task) {
  try {
    task();
  } catch (const std::exception& error) {
    telemetry::log(telemetry::Level::error, "unexpected failure", {{"cause", error.what()}});
  }
}

void Strand::spawn(Async<> coroutine) const {
  asio::co_spawn(executor_, std::move(coroutine), [](const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
  });
}

Async<> Strand::run(Async<> coroutine) const {
  co_await asio::co_spawn(executor_, std::move(coroutine), asio::use_awaitable);
}

void Worker::post(Task task) {
  ++waiting_;
  threads_->post([this, task = std::move(task)] {
    --waiting_;
    task();
  });
}

Async<> until(std::function<void(Task)> start) {
  auto initiate = [&start](auto resume) {
    // Tracked work keeps the loop running while another thread is busy for us.
    struct Waiting {
      asio::any_io_executor work;
      decltype(resume) handler;
    };
    auto work = asio::prefer(resume.get_executor(), asio::execution::outstanding_work.tracked);
    auto waiting = std::make_shared<Waiting>(std::move(work), std::move(resume));
    // The coroutine may go on, and end, before `start` returns.
    std::exchange(start, {})([waiting] {
      auto [executor, handler] = std::move(*waiting);
      asio::post(executor, std::move(handler));
    });
  };
  co_await asio::async_initiate<const asio::use_awaitable_t<>&, void()>(initiate,
                                                                        asio::use_awaitable);
}

Async<> pause(const Strand& strand, Millis time) {
  Timer timer{strand};
  co_await until([&](Task done) { timer.set(strand.now() + time, std::move(done)); });
}

Async<> wait_at_most(const Strand& strand, Millis patience, Async<> work) {
  Timer timer{strand};
  co_await until([&](Task done) {
    const auto first_wins = [waiting = std::make_shared<Task>(std::move(done))] {
      if (*waiting) std::exchange(*waiting, {})();
    };
    timer.set(strand.now() + patience, first_wins);
    strand.spawn(then_call(std::move(work), first_wins));
  });
}

Async<> run_on(Runner& runner, Task task) {
  std::exception_ptr failure;
  co_await until([&](Task done) {
    runner.post([&, done = std::move(done)] {
      try {
        task();
      } catch (...) {
        failure = std::current_exception();
      }
      done();
    });
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace plaza::runtime
