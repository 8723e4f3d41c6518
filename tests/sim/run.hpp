#pragma once

#include <cstdint>
#include <string>

namespace plaza::sim {

struct RunResult {
  /// Empty if every promise was kept.
  std::string failure;
  std::uint64_t steps = 0;
  /// See Journal.
  std::size_t digest = 0;
};

/// Runs the story that a seed tells: storms of requests and faults, each followed by a lull and a
/// restart. An odd seed has three nodes, and an even one has one.
[[nodiscard]] RunResult run_seed(std::uint64_t seed, bool prints = false);

}  // namespace plaza::sim
