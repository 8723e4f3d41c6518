#include "lab/trace.hpp"

#include <algorithm>
#include <span>

namespace plaza::lab {
namespace {

using Clock = std::chrono::steady_clock;

class Recorder final : public nav::Observer {
 public:
  Recorder(Trace& trace, std::size_t most_events) : trace_{trace}, room_{most_events} {}

  void began(nav::Stage stage) override {
    if (!trace_.truncated) trace_.phases.push_back({.stage = stage});
  }
  void opened(const nav::Visit& visit) override { record(visit); }
  void updated(const nav::Visit& visit) override { record(visit); }
  void closed(nav::Tile tile) override { record(tile); }

  void found_coarse_path(std::span<const nav::Tile> path,
                         std::span<const nav::Cluster> corridor) override {
    trace_.coarse_path.assign(path.begin(), path.end());
    trace_.corridor.assign(corridor.begin(), corridor.end());
  }

 private:
  void record(const Event& event) {
    if (room_ == 0) {
      trace_.truncated = true;
      return;
    }
    --room_;
    trace_.phases.back().events.push_back(event);
  }

  Trace& trace_;
  std::size_t room_;
};

/// The least of a few repeats, since the lab's thread gives way to every other.
Trace::Micros time_unobserved(nav::Search& search, const nav::Snapshot& snapshot,
                              const nav::Query& query) {
  constexpr int least_repeats = 3;
  constexpr int most_repeats = 25;
  const auto enough = Clock::now() + std::chrono::milliseconds{3};

  auto least = Clock::duration::max();
  for (int done = 0; done < least_repeats || (done < most_repeats && Clock::now() < enough);
       ++done) {
    const auto start = Clock::now();
    [[maybe_unused]] const nav::Result result = search.find(snapshot, query);
    least = std::min(least, Clock::now() - start);
  }
  return least;
}

}  // namespace

Trace trace_search(const nav::Snapshot& snapshot, const nav::Query& query,
                   std::size_t most_events) {
  Trace trace;
  const auto start = Clock::now();
  const nav::Snapshot prepared = snapshot.prepared();
  trace.prepare_time = Clock::now() - start;

  nav::Search search;
  Recorder recorder{trace, most_events};
  trace.result = search.find(prepared, query, recorder);
  trace.search_time = time_unobserved(search, prepared, query);
  return trace;
}

}  // namespace plaza::lab
