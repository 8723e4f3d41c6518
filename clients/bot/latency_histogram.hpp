#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace plaza::bot {

using Clock = std::chrono::steady_clock;

/// Any number of durations, in fixed memory. A quantile is never too low, and at most 1% or 1 µs
/// too high.
class LatencyHistogram {
 public:
  LatencyHistogram();

  void add(Clock::duration time);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// In milliseconds, for a share from 0 to 1. With no durations it is 0.
  [[nodiscard]] double quantile(double share) const;

 private:
  std::vector<std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
  std::uint64_t longest_micros_ = 0;
};

}  // namespace plaza::bot
