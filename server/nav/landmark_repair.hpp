#pragma once

#include <cstddef>
#include <span>
#include <stop_token>
#include <vector>

#include "grid_data.hpp"
#include "paged_table.hpp"
#include "rounded_price.hpp"
#include "simd_kernels.hpp"

namespace plaza::nav {

/// Lowers the distances in a table of TileLandmarks, all columns at once, until no step changes one
/// by more than its rest. A step that does is *steep*. Work counts in visits of a cell.
class LandmarkRepair {
 public:
  LandmarkRepair(const Grid::Data& grid, PagedTable& rows, Cost unit, Directions steps);

  /// Repairs outward from cells that have become cheaper or walkable. If `most_work` runs out,
  /// returns the cells that steep steps may still lead up from.
  [[nodiscard]] std::vector<Cell> spread_from(std::span<const Cell> falls, std::size_t most_work);

  /// Widens `cuts` so that, once they are applied, no step up from these cells is steep.
  void cut_steep_steps(std::span<const Cell> cells, SimdKernels::Cuts& cuts) const;

  /// Finishes what any number of calls of spread_from() left. Returns false if that is cancelled,
  /// or takes more than `most_work`.
  [[nodiscard]] bool sweep_from(std::span<const Cell> unfinished, std::size_t most_work,
                                const std::stop_token& cancel);

 private:
  using Row = SimdKernels::Shorts;

  struct Step {
    Direction direction;
    Cell next;
    Units rest;
  };

  /// Calls `found(step, row of cell)` for each steep step up from `cell`, among these directions.
  template <class Found>
  void for_steep_steps(Cell cell, Directions among, Found found) const;

  /// Lowers the far end of each such step, and calls `lowered(next)`.
  template <class Lowered>
  void flatten(Cell cell, Directions among, Lowered lowered);

  const Grid::Data& grid_;
  PagedTable& rows_;
  Cost unit_;
  Directions steps_;
  /// All ones past the last column, where a row runs into the next.
  Row unused_{};
  decltype(SimdKernels::max_rise) max_rise_ = SimdKernels::fastest().max_rise;
  std::size_t work_ = 0;
};

}  // namespace plaza::nav
