#include "landmark_repair.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <utility>

#include "bit_set.hpp"
#include "bucket_queue.hpp"

namespace plaza::nav {
namespace {

/// Copying a page takes about as long as this many visits.
constexpr std::size_t work_per_page = 50;
/// And passing over this many cells as long as one.
constexpr Cell skips_per_work = 64;

/// Leaves no number of `row` more than `rest` above its like in `from`.
void lower(Units* row, SimdKernels::Shorts from, Units rest) {
  // Written without std::min, so that compilers vectorise it.
  const Units highest = most_units - rest;
  for (std::size_t column = 0; column < from.size(); ++column) {
    const Units base = from[column];
    const Units limit = (base < highest ? base : highest) + rest;
    const Units known = row[column];
    row[column] = known < limit ? known : limit;
  }
}

std::vector<Cell> distinct(std::vector<Cell> cells) {
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

}  // namespace

LandmarkRepair::LandmarkRepair(const Grid::Data& grid, PagedTable& rows, Cost unit,
                               Directions steps)
    : grid_{grid}, rows_{rows}, unit_{unit}, steps_{steps} {
  std::fill(unused_.begin() + static_cast<std::ptrdiff_t>(rows.columns()), unused_.end(),
            most_units);
}

template <class Found>
void LandmarkRepair::for_steep_steps(Cell cell, Directions among, Found found) const {
  Row here;
  std::copy_n(rows_[cell], here.size(), here.begin());
  for (std::size_t column = 0; column < here.size(); ++column) here[column] |= unused_[column];
  const RoundedPrice price{grid_.factors.price(cell), unit_, here[0]};
  const Directions exits = grid_.exits[cell] & among;

#pragma GCC unroll 8
  for (Direction direction = 0; direction < 8; ++direction) {
    if (!includes(exits, direction)) continue;
    const Cell next = cell + grid_.layout.offset(direction);
    const Units* const there = rows_[next];
    const int rest = price.rest_to({grid_.factors.price(next), unit_, there[0]}, direction);
    if (max_rise_(here.data(), there) > rest) {
      found(Step{direction, next, static_cast<Units>(rest)}, here);
    }
  }
}

template <class Lowered>
void LandmarkRepair::flatten(Cell cell, Directions among, Lowered lowered) {
  for_steep_steps(cell, among, [&](Step step, const Row& here) {
    if (rows_.is_shared(step.next)) work_ += work_per_page;
    lower(rows_.writable(step.next), here, step.rest);
    lowered(step.next);
  });
}

// A distance that falls becomes that of the edited cell plus the way from there, whatever the
// landmark. So one Dijkstra from that cell serves all columns. It queues steps and not cells, so
// that no cell is lowered before its turn. Wherever it stops, the steep steps then all cross the
// same distance from each landmark, and a cut no wider than the fall in price covers them.
std::vector<Cell> LandmarkRepair::spread_from(std::span<const Cell> falls, std::size_t most_work) {
  BucketQueue queue;
  queue.reset(1);
  std::size_t waiting = 0;
  const auto enqueue_steps = [&](Cell cell, auto key_of) {
    ++work_;
    for_steep_steps(cell, steps_, [&](Step step, const Row& /*here*/) {
      queue.push(8 * cell + step.direction, key_of(step.rest));
      ++waiting;
    });
  };

  std::vector<Cell> neighbours;
  for (const Cell cell : falls) {
    rows_.writable(cell)[0] = RoundedPrice::level_of(grid_.factors.price(cell), unit_);
    for (Direction direction = 0; direction < 8; ++direction) {
      neighbours.push_back(cell + grid_.layout.offset(direction));
    }
  }
  // Neighbours go first, as a cell's own distances follow from theirs. A wall that goes also opens
  // diagonals between them.
  for (const Cell cell : distinct(std::move(neighbours)))
    enqueue_steps(cell, [](Units) { return 0; });
  for (const Cell cell : falls) enqueue_steps(cell, std::identity{});
  for (; waiting > 0 && work_ < most_work; --waiting) {
    const Candidate first = queue.pop();
    flatten(first.node / 8, 1U << first.node % 8,
            [&](Cell next) { enqueue_steps(next, [&](Units rest) { return first.f + rest; }); });
  }

  std::vector<Cell> unfinished(waiting);
  for (Cell& cell : unfinished) cell = queue.pop().node / 8;
  return distinct(std::move(unfinished));
}

// A step stops being steep once as much is cut from between its ends as it rises too far.
void LandmarkRepair::cut_steep_steps(std::span<const Cell> cells, SimdKernels::Cuts& cuts) const {
  struct Need {
    int latest_start = most_units;
    int earliest_end = 0;
    int width = 0;
  };
  std::array<Need, SimdKernels::most_shorts> needs;
  for (const Cell cell : cells) {
    for_steep_steps(cell, steps_, [&](Step step, const Row& here) {
      const Units* const there = rows_[step.next];
      for (std::size_t column = 0; column < here.size(); ++column) {
        const int excess = there[column] - here[column] - step.rest;
        if (excess <= 0) continue;
        Need& need = needs[column];
        need = {std::min(need.latest_start, there[column] - excess),
                std::max(need.earliest_end, here[column] + excess), std::max(need.width, excess)};
      }
    });
  }
  for (std::size_t column = 0; column < needs.size(); ++column) {
    const auto [start, end, width] = needs[column];
    if (width > 0) cuts.widen(column, start, std::max(end, start + width));
  }
}

// After many edits, no one order suits all columns. Sweeping down and up the grid also visits cells
// again and again, but it reads memory in order and needs no queue.
bool LandmarkRepair::sweep_from(std::span<const Cell> unfinished, std::size_t most_work,
                                const std::stop_token& cancel) {
  const CellLayout& layout = grid_.layout;
  BitSet due{layout.cell_count(), false};
  std::vector<std::uint8_t> line_is_due(layout.height() + 2);
  const auto make_due = [&](Cell cell) {
    due.set(cell, true);
    line_is_due[layout.tile(cell).y + 1] = 1;
  };
  const auto visit_if_due = [&](Cell cell) {
    if (!due.test(cell)) return;
    due.set(cell, false);
    ++work_;
    flatten(cell, steps_, make_due);
  };
  const auto sweep_line = [&](int y) {
    if (std::exchange(line_is_due[y + 1], 0) == 0) return;
    work_ += layout.stride() / skips_per_work;
    const Cell first = layout.cell({0, y});
    const Cell end = first + layout.width();
    for (Cell cell = first; cell < end; ++cell) visit_if_due(cell);
    for (Cell cell = end - 1; cell >= first; --cell) visit_if_due(cell);
  };

  std::ranges::for_each(unfinished, make_due);
  while (work_ < most_work && !cancel.stop_requested()) {
    const std::size_t work_before = work_;
    for (int y = 0; y < layout.height(); ++y) sweep_line(y);
    for (int y = layout.height() - 1; y >= 0; --y) sweep_line(y);
    if (work_ == work_before) return true;
  }
  return false;
}

}  // namespace plaza::nav
