#pragma once

#include <chrono>

namespace plaza {

using Millis = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Millis>;

[[nodiscard]] inline Millis to_millis(std::chrono::duration<double> time) {
  return std::chrono::round<Millis>(time);
}

}  // namespace plaza
