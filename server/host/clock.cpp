#include "host/clock.hpp"

namespace plaza::host {
namespace {

/// Where 1970 lies on the steady clock.
std::chrono::steady_clock::time_point steady_epoch() {
  static const auto epoch =
      std::chrono::steady_clock::now() - std::chrono::system_clock::now().time_since_epoch();
  return epoch;
}

}  // namespace

Time now() {
  const auto epoch = steady_epoch();
  return Time{std::chrono::floor<Millis>(std::chrono::steady_clock::now() - epoch)};
}

std::chrono::steady_clock::time_point steady_time(Time time) {
  return steady_epoch() + time.time_since_epoch();
}

}  // namespace plaza::host
