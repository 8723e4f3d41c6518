#pragma once

// The process's figures, for Prometheus. All of it is safe from any thread.

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace plaza::telemetry {

enum class Gauge {
  players,
  rooms,
  loaded_rooms,
  connections,
  queued_searches,
  linked_nodes,
  owned_rooms,
  lease_age
};
enum class Counter { joins, messages, events, received_bytes, sent_bytes, store_failures };
enum class Timing { search, search_wait, store, edit_hold };

void set(Gauge gauge, std::size_t value);
void count(Counter counter, std::size_t more = 1);
void observe(Timing timing, std::chrono::duration<double> time);
/// A frame of events went to one client.
void observe_flush(std::size_t bytes);
/// The reason becomes a label, so it must be one of a fixed few and never a user's text.
void count_refusal(std::string_view reason);

/// Observes how long it lives.
class Stopwatch {
 public:
  explicit Stopwatch(Timing timing) : timing_{timing} {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { observe(timing_, std::chrono::steady_clock::now() - start_); }

 private:
  Timing timing_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

[[nodiscard]] std::string metrics_text();

}  // namespace plaza::telemetry
