#include "host/search_pool.hpp"

#include <algorithm>

#include "telemetry/metrics.hpp"

namespace plaza::host {

SearchPool::SearchPool(std::size_t threads)
    : most_for_one_room_{std::max<std::size_t>(threads, 2) - 1} {
  for (std::size_t i = 0; i < threads; ++i) threads_.emplace_back([this] { work(); });
}

SearchPool::~SearchPool() {
  {
    const std::lock_guard lock{mutex_};
    stopping_ = true;
  }
  ready_.notify_all();
  threads_.clear();
  // A waiting search keeps its room alive, and the room its queue.
  for (const auto& queue : line_) queue->searches_.clear();
}

bool SearchPool::line_up(const std::shared_ptr<Queue>& queue) {
  if (queue->in_line_ || queue->searches_.empty() || queue->running_ >= most_for_one_room_) {
    return false;
  }
  queue->in_line_ = true;
  line_.push_back(queue);
  return true;
}

void SearchPool::submit(const std::shared_ptr<Queue>& queue, world::SearchJob job, Done done) {
  std::unique_lock lock{mutex_};
  queue->searches_.push_back({std::move(job), std::move(done), std::chrono::steady_clock::now()});
  telemetry::set(telemetry::Gauge::queued_searches, ++waiting_);
  const bool may_start = line_up(queue);
  lock.unlock();
  if (may_start) ready_.notify_one();
}

std::size_t SearchPool::waiting() const {
  const std::lock_guard lock{mutex_};
  return waiting_;
}

void SearchPool::work() {
  nav::Search search;
  const auto run = [&](const Queue::Waiting& next) {
    if (next.job.query.cancel.stop_requested()) return;
    const auto start = std::chrono::steady_clock::now();
    auto result = next.job.run(search);
    telemetry::observe(telemetry::Timing::search_wait, start - next.since);
    telemetry::observe(telemetry::Timing::search, std::chrono::steady_clock::now() - start);
    next.done(std::move(result));
  };

  std::unique_lock lock{mutex_};
  while (true) {
    ready_.wait(lock, [this] { return stopping_ || !line_.empty(); });
    if (stopping_) return;
    const auto queue = std::move(line_.front());
    line_.pop_front();
    queue->in_line_ = false;
    ++queue->running_;
    {
      const auto next = std::move(queue->searches_.front());
      queue->searches_.pop_front();
      telemetry::set(telemetry::Gauge::queued_searches, --waiting_);
      line_up(queue);
      if (!line_.empty()) ready_.notify_one();
      lock.unlock();
      run(next);
    }
    lock.lock();
    --queue->running_;
    line_up(queue);
  }
}

}  // namespace plaza::host
