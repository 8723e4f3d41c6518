#include "rooms/search_pool.hpp"

#include <algorithm>

#include "telemetry/metrics.hpp"

namespace plaza::rooms {

using std::chrono::steady_clock;

std::optional<nav::Result> try_short_search(const world::SearchJob& job) {
  constexpr int farthest = 48;
  constexpr std::uint64_t most_expansions = 300;
  constexpr int most_tiles = 1024 * 1024;
  const auto& grid = job.snapshot.grid();
  const auto [from, to] = std::pair{job.query.from, job.query.to};
  // A budget bounds neither the scans for jumps without a table, nor the hunt for a nearest tile.
  if (job.snapshot.table_bytes() == 0 || !job.goals.empty() ||
      grid.width() * grid.height() > most_tiles || !grid.walkable(from) ||
      grid.region(from) != grid.region(to) ||
      std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) > farthest) {
    return std::nullopt;
  }
  auto query = job.query;
  query.budget = std::min<std::uint64_t>(query.budget, most_expansions);
  thread_local nav::Search search;
  const auto start = steady_clock::now();
  auto result = search.find(job.snapshot, query);
  if (result.status != nav::Status::found) return std::nullopt;
  telemetry::observe(telemetry::Timing::search_wait, {});
  telemetry::observe(telemetry::Timing::search, steady_clock::now() - start);
  return result;
}

SearchPool::SearchPool(runtime::Runtime& runtime, std::size_t threads)
    : most_for_one_room_{std::max<std::size_t>(threads, 2) - 1},
      threads_{runtime.make_threads(threads, runtime::Runtime::Priority::normal)} {}

void SearchPool::submit(const std::shared_ptr<Queue>& queue, world::SearchJob job, Done done) {
  std::unique_lock lock{mutex_};
  if (queue->searches_.size() > 2 * queue->shortest_) drop_cancelled(*queue);
  queue->searches_.push_back({std::move(job), std::move(done), steady_clock::now()});
  telemetry::set(telemetry::Gauge::queued_searches, ++waiting_);
  line_up(queue, lock);
}

void SearchPool::drop_cancelled(Queue& queue) {
  auto& searches = queue.searches_;
  // Each turn that has been given out needs a search to take.
  const auto spare = searches.begin() + static_cast<std::ptrdiff_t>(queue.turns_ahead_);
  const auto dropped = std::ranges::remove_if(spare, searches.end(), [](const auto& waiting) {
    return waiting.job.query.cancel.stop_requested();
  });
  waiting_ -= dropped.size();
  searches.erase(dropped.begin(), dropped.end());
  queue.shortest_ = searches.size();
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
  queue->shortest_ = std::min(queue->shortest_, queue->searches_.size());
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
