#include "cluster/chore.hpp"

#include <algorithm>

#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

constexpr host::Millis shortest_interval{200};

}  // namespace

Chore::Chore(const host::Strand& strand, host::Millis interval, Task task)
    : strand_{strand}, interval_{interval}, task_{std::move(task)} {}

void Chore::start() {
  started_ = true;
  begin_if_due();
}

void Chore::hurry(host::Time due) {
  due_ = std::min(due_, std::max(due, begun_ + shortest_interval));
  begin_if_due();
}

void Chore::stop() {
  started_ = false;
  timer_.cancel();
}

void Chore::begin_if_due() {
  if (!started_ || running_) return;
  if (host::now() < due_) return timer_.set(due_, [this] { begin_if_due(); });
  running_ = true;
  begun_ = host::now();
  due_ = begun_ + interval_;
  strand_.spawn(run());
}

host::Async<> Chore::run() {
  try {
    co_await task_();
  } catch (const std::exception& error) {
    telemetry::log(telemetry::Level::error, "unexpected failure", {{"cause", error.what()}});
  }
  running_ = false;
  begin_if_due();
}

}  // namespace plaza::cluster
