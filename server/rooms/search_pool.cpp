#include "rooms/search_pool.hpp"

#include "telemetry/metrics.hpp"

namespace plaza::rooms {

using std::chrono::steady_clock;

SearchPool::SearchPool(runtime::Runtime& runtime, std::size_t threads)
    : most_for_one_room_{std::max<std::size_t>(threads, 2) - 1},
      threads_{runtime.make_threads(threads, runtime::Runtime::Priority::normal)} {}

void SearchPool::submit(const std::shared_ptr<Queue>& queue, world::SearchJob job, Done done) {
  std::unique_lock lock{mutex_};
  queue->searches_.push_back({std::move(job), std::move(done), steady_clock::now()});
  telemetry::set(telemetry::Gauge::queued_searches, ++waiting_);
  line_up(queue, lock);
}

void SearchPool::line_up(const std::shared_ptr<Queue>& queue, std::unique_lock<std::mutex>& lock) {
  if (queue->turns_ == most_for_one_room_ || queue->turns_ahead_ == queue->searches_.size()) return;
  ++queue->turns_;
  ++queue->turns_ahead_;
  lock.unlock();
  threads_->post([this, queue] { take_turn(queue); });
}

void SearchPool::take_turn(const std::shared_ptr<Queue>& queue) {
  std::unique_lock lock{mutex_};
  const auto next = std::move(queue->searches_.front());
  queue->searches_.pop_front();
  --queue->turns_ahead_;
  telemetry::set(telemetry::Gauge::queued_searches, --waiting_);
  lock.unlock();

  runtime::run_logging_failure([&next] {
    if (next.job.query.cancel.stop_requested()) return;
    thread_local nav::Search search;
    const auto start = steady_clock::now();
    auto result = next.job.run(search);
    telemetry::observe(telemetry::Timing::search_wait, start - next.since);
    telemetry::observe(telemetry::Timing::search, steady_clock::now() - start);
    next.done(std::move(result));
  });

  lock.lock();
  --queue->turns_;
  line_up(queue, lock);
}

}  // namespace plaza::rooms
