#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "aligned_table.hpp"
#include "grid_data.hpp"
#include "simd_kernels.hpp"

namespace plaza::nav {

/// The distance of every tile from some landmarks (Goldberg and Harrelson, 2005).
///
/// A step costs by the tile that it enters, so a way there and the way back differ. But they differ
/// by little more than a term of their two ends: with half a tile's straight price as its *level*,
/// a step costs the rise in level, plus a rest that is nearly the same in both directions.
/// Distances are measured by the lesser rest, so one column does the work of a table to and a table
/// from.
///
/// Steps are rounded down to whole units, so 16 bits hold a distance and the bounds are still
/// consistent. They stay so while prices only rise.
class TileLandmarks {
 public:
  /// Nothing when cancelled, or when not one would fit in `max_bytes`.
  static std::optional<TileLandmarks> build(const Grid::Data& grid, std::size_t max_bytes,
                                            const std::stop_token& cancel);

  [[nodiscard]] std::size_t bytes() const { return rows_.bytes(); }

  /// Lower bounds for one query. Also guides a StepSpace.
  class Guide {
   public:
    struct Bounds {
      Cost from_start;
      Cost to_goal;
    };

    Guide(const TileLandmarks& landmarks, Cell start, Cell goal)
        : rows_{landmarks.rows_}, unit_{landmarks.unit_} {
      std::copy_n(rows_[start], rows_.columns(), ends_.start.begin());
      std::copy_n(rows_[goal], rows_.columns(), ends_.goal.begin());
      std::fill_n(ends_.mask.begin(), rows_.columns(), 0xffff);
    }

    [[nodiscard]] Bounds lower_bounds(Cell cell) const {
      const std::uint16_t* const row = rows_[cell];
      const auto rests = max_differences_(row, ends_, rows_.columns());
      return {unit_ * (rests.start + row[0] - ends_.start[0]),
              unit_ * (rests.goal + ends_.goal[0] - row[0])};
    }

    [[nodiscard]] Cost lower_bound(Cell cell) const { return lower_bounds(cell).to_goal; }
    void prefetch_row(Cell cell) const { prefetch(rows_[cell]); }
    [[nodiscard]] static Directions steps_from(Tile, Directions exits) { return exits; }

   private:
    SimdKernels::Ends ends_;
    const AlignedTable<std::uint16_t>& rows_;
    Cost unit_;
    decltype(SimdKernels::max_differences) max_differences_ =
        SimdKernels::fastest().max_differences;
  };

 private:
  TileLandmarks(AlignedTable<std::uint16_t> rows, Cost unit)
      : rows_{std::move(rows)}, unit_{unit} {}

  /// A tile's level, then its distances. No step changes any of them by more than its rest.
  AlignedTable<std::uint16_t> rows_;
  Cost unit_;
};

}  // namespace plaza::nav
