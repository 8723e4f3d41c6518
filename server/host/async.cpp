#include "host/async.hpp"

#include <exception>
#include <future>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/defer.hpp>
#include <boost/asio/impl/src.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>

#include "telemetry/log.hpp"

namespace plaza::host {
namespace {

namespace asio = boost::asio;

/// One broken invariant shouldn't end every room.
void log_failure(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    telemetry::log(telemetry::Level::error, "unexpected failure", {{"cause", error.what()}});
  }
}

/// The concrete executor saves two allocations a task.
const auto& concrete(const asio::any_io_executor& strand) {
  return *strand.target<asio::strand<asio::io_context::executor_type>>();
}

}  // namespace

Loop::Loop() : context_{std::make_unique<asio::io_context>()} {}
Loop::~Loop() = default;

Loop::Running Loop::start(std::size_t threads) {
  const auto serve = [this] {
    while (!context_->stopped()) {
      try {
        context_->run();
      } catch (const std::exception&) {
        log_failure(std::current_exception());
      }
    }
  };
  keep_running_ = asio::prefer(context_->get_executor(), asio::execution::outstanding_work.tracked);
  for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back(serve);
  return Running{this};
}

void Loop::Finish::operator()(Loop* loop) const {
  loop->keep_running_ = {};
  loop->threads_.clear();
}

Strand::Strand(Loop& loop) : executor_{asio::make_strand(loop.context())} {}

void Strand::post(std::function<void()> task) { asio::post(concrete(executor_), std::move(task)); }

void Strand::hand_on(std::function<void()> task) const {
  asio::defer(concrete(executor_), std::move(task));
}

void Strand::spawn(Async<> coroutine) const {
  asio::co_spawn(executor_, std::move(coroutine), log_failure);
}

Async<> Strand::run(Async<> coroutine) const {
  co_await asio::co_spawn(executor_, std::move(coroutine), asio::use_awaitable);
}

void Strand::block_on(Async<> coroutine) const {
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  auto outcome = ended->get_future();
  asio::co_spawn(executor_, std::move(coroutine),
                 [ended](const std::exception_ptr& failure) { ended->set_value(failure); });
  if (const auto failure = outcome.get()) std::rethrow_exception(failure);
}

struct Timer::Alarm : asio::steady_timer {
  using asio::steady_timer::steady_timer;
};

Timer::Timer(const Strand& strand) : alarm_{std::make_unique<Alarm>(strand.executor())} {}
Timer::~Timer() = default;

void Timer::set(Time at, std::function<void()> task) {
  alarm_->expires_at(steady_time(at));
  alarm_->async_wait([task = std::move(task)](boost::system::error_code cancelled) {
    if (!cancelled) task();
  });
}

void Timer::cancel() { alarm_->cancel(); }

Async<> pause(Millis time) {
  asio::steady_timer timer{co_await asio::this_coro::executor, time};
  co_await timer.async_wait(asio::use_awaitable);
}

Async<> until(std::function<void(std::function<void()>)> start) {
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

Async<> run_on(Runner& runner, std::function<void()> task) {
  std::exception_ptr failure;
  co_await until([&](std::function<void()> done) {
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

Async<Turns::Turn> Turns::take() {
  if (std::exchange(taken_, true)) {
    co_await until([this](std::function<void()> go) { waiting_.push_back(std::move(go)); });
  }
  co_return Turn{this};
}

void Turns::Pass::operator()(Turns* turns) const {
  turns->taken_ = !turns->waiting_.empty();
  if (!turns->taken_) return;
  turns->waiting_.front()();
  turns->waiting_.pop_front();
}

}  // namespace plaza::host
