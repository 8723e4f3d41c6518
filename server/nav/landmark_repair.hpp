#pragma once

#include <cstddef>
#include <vector>

#include "bit_set.hpp"
#include "bucket_queue.hpp"
#include "grid_data.hpp"
#include "paged_table.hpp"
#include "rounded_price.hpp"
#include "simd_kernels.hpp"

namespace plaza::nav {

/// Lowers the distances in a table of TileLandmarks until no step changes one by more than its
/// rest. Such a step is *too steep*.
///
/// A distance that falls is that of the edited tile plus the way from there, whatever the landmark.
/// So one Dijkstra from the edit serves all columns, and ends wherever none of them falls.
class LandmarkRepair {
 public:
  LandmarkRepair(const Grid::Data& grid, PagedTable& rows, Cost unit);

  /// For a cell that has become cheaper or walkable.
  void add_fall(Cell cell);
  /// For a cell from which a step up may be too steep.
  void add(Cell cell) { enqueue(cell, 0); }

  /// Stops after about `most_work`, which counts in visits of a cell. Returns whether it is done.
  bool run(std::size_t most_work);

  /// Gives up. Widens `cuts` so that no step is too steep once they are applied, and appends to
  /// `unfinished` the cells from which a later repair must go on.
  void abandon(SimdKernels::Cuts& cuts, std::vector<Cell>& unfinished);

 private:
  using Row = SimdKernels::Shorts;

  void enqueue(Cell cell, Cost key);
  Candidate dequeue();

  /// Calls `found(next, rest, here)` for each step up from `cell` that is too steep, where `here`
  /// is the row of `cell`.
  template <class Found>
  void for_steep_steps(Cell cell, Found found) const;

  const Grid::Data& grid_;
  PagedTable& rows_;
  Cost unit_;
  /// All ones past the last column, where a row runs into the next.
  Row unused_{};
  decltype(SimdKernels::max_rise) max_rise_ = SimdKernels::fastest().max_rise;
  BucketQueue queue_;
  BitSet queued_;
  std::size_t waiting_ = 0;
};

}  // namespace plaza::nav
