#include "host/worker.hpp"

#include <sys/resource.h>

namespace plaza::host {
namespace {

void lower_priority() {
#ifdef __linux__
  // Only here is niceness a thread's own, and not the whole process's.
  constexpr int niceness = 15;
  setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

}  // namespace

Worker::Worker(Priority priority)
    : thread_{[this, priority](const std::stop_token& stop) {
        if (priority == Priority::low) lower_priority();
        work(stop);
      }} {}

void Worker::post(std::function<void()> task) {
  const std::lock_guard lock{mutex_};
  tasks_.push_back(std::move(task));
  posted_.notify_one();
}

std::size_t Worker::waiting() const {
  const std::lock_guard lock{mutex_};
  return tasks_.size();
}

void Worker::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock{mutex_};
    if (!posted_.wait(lock, stop, [this] { return !tasks_.empty(); })) return;
    const auto task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace plaza::host
