#pragma once

#include <algorithm>
#include <chrono>

#include "host/clock.hpp"

namespace plaza::host {

struct Rate {
  /// 0 is no limit.
  double per_second = 0;
  double burst = 1;
};

/// A token bucket, which starts full.
class Bucket {
 public:
  [[nodiscard]] bool take(Rate rate, Time now) {
    if (rate.per_second <= 0) return true;
    spent_ = spent(rate, now);
    since_ = now;
    if (spent_ + 1 > std::max(rate.burst, 1.0)) return false;
    ++spent_;
    return true;
  }

  void give_back() { spent_ = std::max(spent_ - 1, 0.0); }
  [[nodiscard]] bool full(Rate rate, Time now) const { return spent(rate, now) == 0; }

 private:
  [[nodiscard]] double spent(Rate rate, Time now) const {
    const std::chrono::duration<double> elapsed = now - since_;
    return std::max(spent_ - elapsed.count() * rate.per_second, 0.0);
  }

  double spent_ = 0;
  Time since_;
};

}  // namespace plaza::host
