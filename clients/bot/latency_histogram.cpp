#include "bot/latency_histogram.hpp"

#include <algorithm>
#include <bit>

namespace plaza::bot {
namespace {

/// A bucket holds the numbers that agree in so many leading bits.
constexpr unsigned kept_bits = 8;

}  // namespace

LatencyHistogram::LatencyHistogram() : buckets_(std::size_t{64} << kept_bits) {}

void LatencyHistogram::add(Clock::duration time) {
  const std::uint64_t micros =
      std::max<std::int64_t>(std::chrono::ceil<std::chrono::microseconds>(time).count(), 0);
  const std::uint64_t dropped_bits = std::bit_width(micros >> kept_bits);
  ++buckets_[dropped_bits << kept_bits | micros >> dropped_bits];
  ++count_;
  longest_micros_ = std::max(longest_micros_, micros);
}

double LatencyHistogram::quantile(double share) const {
  std::uint64_t seen = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += buckets_[bucket];
    if (seen == 0 || static_cast<double>(seen) < share * static_cast<double>(count_)) continue;
    const std::uint64_t leading = bucket % (1U << kept_bits);
    const std::uint64_t highest = ((leading + 1) << (bucket >> kept_bits)) - 1;
    return static_cast<double>(std::min(highest, longest_micros_)) / 1000;
  }
  return 0;
}

}  // namespace plaza::bot
