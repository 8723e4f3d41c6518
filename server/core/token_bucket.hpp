#pragma once

#include <algorithm>

#include "core/time.hpp"

namespace plaza {

struct Rate {
  /// 0 is no limit.
  double per_second = 0;
  double burst = 1;

  [[nodiscard]] Rate times(double factor) const { return {per_second * factor, burst * factor}; }
};

/// Starts full.
struct TokenBucket {
  double spent = 0;
  Time since;

  [[nodiscard]] static TokenBucket empty(Rate rate, Time now) { return {size(rate), now}; }

  [[nodiscard]] bool has_token(Rate rate, Time now, double tokens = 1) const {
    return rate.per_second <= 0 || spent_by(rate, now) + tokens <= size(rate);
  }
  [[nodiscard]] bool take(Rate rate, Time now, double tokens = 1) {
    if (!has_token(rate, now, tokens)) return false;
    if (rate.per_second > 0) *this = {spent_by(rate, now) + tokens, now};
    return true;
  }
  [[nodiscard]] Time next_token(Rate rate, Time now) const {
    if (has_token(rate, now)) return now;
    const std::chrono::duration<double> wait{(spent_by(rate, now) + 1 - size(rate)) /
                                             rate.per_second};
    return now + std::chrono::ceil<Millis>(wait);
  }
  void give_back() { spent = std::max(spent - 1, 0.0); }
  [[nodiscard]] bool full(Rate rate, Time now) const { return spent_by(rate, now) == 0; }

 private:
  [[nodiscard]] static double size(Rate rate) { return std::max(rate.burst, 1.0); }
  [[nodiscard]] double spent_by(Rate rate, Time now) const {
    const std::chrono::duration<double> elapsed = std::max(now - since, Millis{0});
    return std::max(std::min(spent, size(rate)) - elapsed.count() * rate.per_second, 0.0);
  }
};

}  // namespace plaza
