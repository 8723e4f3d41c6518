#pragma once

// The measurement of `plaza bench`, which the benchmarks in tests/bench share.

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "maps/scenario.hpp"
#include "plaza/nav/search.hpp"

namespace plaza::cli {

using Micros = std::chrono::duration<double, std::micro>;

/// The processor time that this thread has used, which other programs' load leaves alone.
[[nodiscard]] Micros thread_time();

/// How far a cost may be from a scenario's length, which is rounded.
inline constexpr double cost_tolerance = 0.01;

struct WrongRow {
  maps::ScenarioRow row;
  /// Nothing where no path was found.
  std::optional<double> cost;
};

struct BenchFigures {
  std::size_t queries = 0;
  std::vector<WrongRow> wrong;
  Micros mean_time{};
  double mean_expanded = 0;
  double mean_peak_open = 0;
  /// Of cost to length, in the rows that have a path.
  double mean_ratio = 0;
  double worst_ratio = 0;
};

/// Rows 0, `every`, 2 × `every`…
[[nodiscard]] std::vector<maps::ScenarioRow> sample_rows(std::span<const maps::ScenarioRow> rows,
                                                         std::size_t every);

/// Answers each row once, as `query` with that row's ends. Now and then, off the clock, `progress`
/// is told how many are done.
[[nodiscard]] BenchFigures run_rows(const nav::Snapshot& snapshot,
                                    std::span<const maps::ScenarioRow> rows, nav::Query query = {},
                                    const std::function<void(std::size_t)>& progress = {});

}  // namespace plaza::cli
