#include "cli/bench_rows.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace plaza::cli {

Micros thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

std::vector<maps::ScenarioRow> sample_rows(std::span<const maps::ScenarioRow> rows,
                                           std::size_t every) {
  std::vector<maps::ScenarioRow> sample;
  for (std::size_t index = 0; index < rows.size(); index += every) sample.push_back(rows[index]);
  return sample;
}

BenchFigures run_rows(const nav::Snapshot& snapshot, std::span<const maps::ScenarioRow> rows,
                      nav::Query query, const std::function<void(std::size_t)>& progress) {
  nav::Search search;
  search.reserve(snapshot);

  BenchFigures figures{.queries = rows.size()};
  std::size_t found = 0;
  const auto answer = [&](const maps::ScenarioRow& row) {
    query.from = row.from;
    query.to = row.to;
    const nav::Result result = search.find(snapshot, query);
    figures.mean_expanded += static_cast<double>(result.expanded);
    figures.mean_peak_open += static_cast<double>(result.peak_open);
    if (result.status != nav::Status::found) return figures.wrong.push_back({row});

    ++found;
    const double ratio = row.length == 0 ? 1 : result.cost / row.length;
    figures.mean_ratio += ratio;
    figures.worst_ratio = std::max(figures.worst_ratio, ratio);
    if (std::abs(result.cost - row.length) > cost_tolerance) {
      figures.wrong.push_back({row, result.cost});
    }
  };

  // Reading this clock takes as long as a short search, so rows are timed in batches.
  const std::size_t batch = progress ? rows.size() / 100 + 1 : rows.size();
  for (std::size_t done = 0; done < rows.size(); done += batch) {
    if (progress) progress(done);
    const Micros start = thread_time();
    std::ranges::for_each(rows.subspan(done, std::min(batch, rows.size() - done)), answer);
    figures.mean_time += thread_time() - start;
  }

  const auto count = static_cast<double>(std::max<std::size_t>(rows.size(), 1));
  figures.mean_time /= count;
  figures.mean_expanded /= count;
  figures.mean_peak_open /= count;
  figures.mean_ratio /= static_cast<double>(std::max<std::size_t>(found, 1));
  return figures;
}

}  // namespace plaza::cli
