#include "telemetry/metrics.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <ctime>
#include <fstream>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

namespace plaza::telemetry {
namespace {

constexpr std::size_t counter_count = 6;
constexpr std::array<std::size_t, 7> flush_bounds{128, 512, 2048, 8192, 32768, 131072, 524288};

/// What is counted with every write. Threads count apart, so that they share no lock and no
/// line of the cache.
struct alignas(64) Tally {
  std::array<std::atomic<std::size_t>, counter_count> counters;
  std::array<std::atomic<std::size_t>, flush_bounds.size() + 1> flushes;
  std::atomic<std::size_t> flushed_bytes;
};
std::array<Tally, 16> tallies;

Tally& own_tally() {
  static std::atomic<std::size_t> threads = 0;
  thread_local auto& own = tallies[threads++ % tallies.size()];
  return own;
}

struct Metrics {
  using Buckets = prometheus::Histogram::BucketBoundaries;

  prometheus::Gauge* gauge(const char* name, const char* help) {
    return &prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
  }
  prometheus::Family<prometheus::Counter>& counters_named(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  prometheus::Counter* counter(const char* name, const char* help) {
    return &counters_named(name, help).Add({});
  }
  prometheus::Histogram* histogram(const char* name, const char* help, const Buckets& buckets) {
    return &prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add({}, buckets);
  }
  prometheus::Histogram* timing(const char* name, const char* help) {
    return histogram(name, help, {1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 2e-3, 5e-3, 0.02, 0.1, 0.3, 1, 5});
  }

  prometheus::Registry registry;
  // In the order of their enums.
  std::array<prometheus::Gauge*, 8> gauges{
      gauge("plaza_players", "Players in rooms, with those who may still resume."),
      gauge("plaza_rooms", "Rooms, empty ones too."),
      gauge("plaza_loaded_rooms", "Rooms whose maps are in memory."),
      gauge("plaza_connections", "Open connections, for pages and sockets."),
      gauge("plaza_queued_searches", "Searches that wait for a thread."),
      gauge("plaza_cluster_links", "Other nodes that this one is linked to."),
      gauge("plaza_cluster_rooms", "Rooms that this node owns."),
      gauge("plaza_cluster_lease_age_seconds", "Since this node last renewed its lease.")};
  std::array<prometheus::Counter*, counter_count> counters{
      counter("plaza_joins_total", "Joins and resumes that were welcomed."),
      counter("plaza_messages_total", "Messages from clients."),
      counter("plaza_events_total", "Events, each counted once however many get it."),
      counter("plaza_received_bytes_total", "Bytes from clients."),
      counter("plaza_sent_bytes_total", "Bytes to clients."),
      counter("plaza_store_failures_total", "Calls to the store that failed.")};
  std::array<prometheus::Histogram*, 4> timings{
      timing("plaza_search_seconds", "How long a search ran."),
      timing("plaza_search_wait_seconds", "How long a search waited for a thread."),
      timing("plaza_store_seconds", "How long a call to the store took."),
      timing("plaza_edit_hold_seconds", "How long an edit kept its room busy.")};
  prometheus::Histogram* flushes =
      histogram("plaza_flush_bytes", "Size of a frame of events to one client.",
                {flush_bounds.begin(), flush_bounds.end()});
  prometheus::Family<prometheus::Counter>& refusals =
      counters_named("plaza_refusals_total", "Requests and connections that were turned down.");
};

Metrics& metrics() {
  static Metrics instance;
  return instance;
}

void collect_tallies() {
  const auto take = [](auto& count) { return static_cast<double>(count.exchange(0)); };
  for (auto& tally : tallies) {
    for (std::size_t i = 0; i < counter_count; ++i) {
      metrics().counters.at(i)->Increment(take(tally.counters.at(i)));
    }
    std::vector<double> flushes(tally.flushes.size());
    std::ranges::transform(tally.flushes, flushes.begin(), take);
    metrics().flushes->ObserveMultiple(flushes, take(tally.flushed_bytes));
  }
}

/// What the system counts for us, under the names that dashboards know.
std::vector<prometheus::MetricFamily> process_metrics() {
  prometheus::ClientMetric cpu;
  cpu.counter.value = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  std::vector<prometheus::MetricFamily> families{{"process_cpu_seconds_total",
                                                  "CPU time, user and system.",
                                                  prometheus::MetricType::Counter,
                                                  {cpu}}};

  double pages = 0;
  if (std::ifstream{"/proc/self/statm"} >> pages >> pages) {
    prometheus::ClientMetric memory;
    memory.gauge.value = pages * static_cast<double>(sysconf(_SC_PAGESIZE));
    families.push_back({"process_resident_memory_bytes",
                        "Resident memory.",
                        prometheus::MetricType::Gauge,
                        {memory}});
  }
  return families;
}

}  // namespace

void set(Gauge gauge, std::size_t value) {
  metrics().gauges.at(static_cast<std::size_t>(gauge))->Set(static_cast<double>(value));
}

void count(Counter counter, std::size_t more) {
  own_tally().counters.at(static_cast<std::size_t>(counter)) += more;
}

void observe(Timing timing, std::chrono::duration<double> time) {
  metrics().timings.at(static_cast<std::size_t>(timing))->Observe(time.count());
}

void observe_flush(std::size_t bytes) {
  auto& tally = own_tally();
  ++tally.flushes.at(std::ranges::lower_bound(flush_bounds, bytes) - flush_bounds.begin());
  tally.flushed_bytes += bytes;
}

void count_refusal(std::string_view reason) {
  metrics().refusals.Add({{"reason", std::string{reason}}}).Increment();
}

std::string metrics_text() {
  collect_tallies();
  const prometheus::TextSerializer text;
  return text.Serialize(metrics().registry.Collect()) + text.Serialize(process_metrics());
}

}  // namespace plaza::telemetry
