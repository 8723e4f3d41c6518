#include "runtime/periodic_task.hpp"

#include "runtime/async_mutex.hpp"

namespace plaza::runtime {
namespace {

constexpr Millis shortest_interval{200};

}  // namespace

void PeriodicTask::start() {
  started_ = true;
  begin_if_due();
}

void PeriodicTask::hurry(Time due) {
  due_ = std::min(due_, std::max(due, begun_ + shortest_interval));
  begin_if_due();
}

void PeriodicTask::stop() {
  started_ = false;
  timer_.cancel();
}

void PeriodicTask::begin_if_due() {
  if (!started_ || running_) return;
  if (strand_.now() < due_) return timer_.set(due_, [this] { begin_if_due(); });
  running_ = true;
  begun_ = strand_.now();
  due_ = begun_ + interval_;
  strand_.spawn(run());
}

Async<> PeriodicTask::run() {
  const Guard go_on{[this] {
    running_ = false;
    begin_if_due();
  }};
  co_await work_();
}

}  // namespace plaza::runtime
