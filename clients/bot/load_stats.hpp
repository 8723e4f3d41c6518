#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bot/endpoint.hpp"
#include "bot/latency_histogram.hpp"

namespace plaza::bot {

/// What a server's /metrics say of its process.
struct Usage {
  double cpu_seconds = 0;
  double resident_bytes = 0;
};

/// Nothing where /metrics can't be had.
[[nodiscard]] std::optional<Usage> fetch_usage(const Endpoint& endpoint);

/// What a load has seen so far. Apart from errors and faults, it counts from when all had joined.
struct LoadStats {
  /// Those who are in a room now.
  std::size_t playing = 0;
  std::size_t rooms = 0;
  double join_seconds = 0;
  /// From the first click until the last walk arrived.
  double seconds = 0;

  std::uint64_t clicks = 0;
  /// With a walk or an error.
  std::uint64_t answered = 0;
  /// Clicks whose socket ended before their answer came.
  std::uint64_t abandoned = 0;
  /// Walks that came back for our clicks, counted once for each bot that got them.
  std::uint64_t delivered = 0;
  /// Unknown where bots see less than their room, or come and go.
  std::optional<std::uint64_t> expected = 0;
  std::uint64_t received_bytes = 0;

  LatencyHistogram to_clicker;
  LatencyHistogram to_others;
  /// How long after its time a click was sent. If this is high, so is the generator's own delay.
  LatencyHistogram click_lag;
  /// From a lost socket to the next welcome.
  LatencyHistogram to_return;
  /// Those who came back, but as another player.
  std::uint64_t resumed_as_other = 0;

  /// How often each error code or ending of a socket came.
  std::map<std::string, std::uint64_t> errors;
  std::uint64_t walks_verified = 0;
  /// Broken promises, and the first few in words.
  std::uint64_t faults = 0;
  std::vector<std::string> first_faults;

  /// Of the first endpoint: before anyone joined, once all had, and at the end.
  std::optional<Usage> empty;
  std::optional<Usage> joined;
  std::optional<Usage> last;
  double own_cpu_seconds = 0;

  void add_fault(const std::string& fault);
  /// Whether nothing that was asked for is still on its way.
  [[nodiscard]] bool settled() const;
};

}  // namespace plaza::bot
