#pragma once

#include <chrono>

#include "protocol/types.hpp"

namespace plaza::host {

using protocol::Millis;
using protocol::Time;

/// The server's clock: the system's at start-up, and steady from then on.
[[nodiscard]] Time now();

/// The moment at which now() reaches this time.
[[nodiscard]] std::chrono::steady_clock::time_point steady_time(Time time);

[[nodiscard]] inline Millis to_millis(std::chrono::duration<double> time) {
  return std::chrono::round<Millis>(time);
}

}  // namespace plaza::host
