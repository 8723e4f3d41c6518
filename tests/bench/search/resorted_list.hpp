#pragma once

#include "tests/bench/search/workloads.hpp"

namespace plaza::bench {

struct OpenListTimes {
  cli::Micros resorted;
  cli::Micros heap;
  double mean_peak_open = 0;
};

/// Mean times of the engine's own A* loop with each open list. Throws std::logic_error unless both
/// expand the same number of tiles.
[[nodiscard]] OpenListTimes time_open_lists(const nav::Grid& grid, const Rows& rows);

}  // namespace plaza::bench
