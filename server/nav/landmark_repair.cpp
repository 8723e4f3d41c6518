#include "landmark_repair.hpp"

#include <algorithm>
#include <bit>

namespace plaza::nav {
namespace {

/// Copying a page takes about as long as this many visits.
constexpr std::size_t work_per_page = 50;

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

}  // namespace

LandmarkRepair::LandmarkRepair(const Grid::Data& grid, PagedTable& rows, Cost unit)
    : grid_{grid}, rows_{rows}, unit_{unit}, queued_{grid.layout.cell_count(), false} {
  std::fill(unused_.begin() + static_cast<std::ptrdiff_t>(rows.columns()), unused_.end(),
            most_units);
  queue_.reset(1);
}

void LandmarkRepair::add_fall(Cell cell) {
  rows_.writable(cell)[0] = RoundedPrice::level_of(grid_.factors.price(cell), unit_);
  // Its neighbours go first, as its own distances follow from theirs. A wall that goes also opens
  // diagonals between them.
  for (Direction direction = 0; direction < 8; ++direction) {
    add(cell + grid_.layout.offset(direction));
  }
  enqueue(cell, 1);
}

void LandmarkRepair::enqueue(Cell cell, Cost key) {
  if (queued_.test(cell)) return;
  queued_.set(cell, true);
  queue_.push(cell, key);
  ++waiting_;
}

Candidate LandmarkRepair::dequeue() {
  const Candidate first = queue_.pop();
  queued_.set(first.node, false);
  --waiting_;
  return first;
}

template <class Found>
void LandmarkRepair::for_steep_steps(Cell cell, Found found) const {
  Row here;
  std::copy_n(rows_[cell], here.size(), here.begin());
  for (std::size_t column = 0; column < here.size(); ++column) here[column] |= unused_[column];
  const RoundedPrice price{grid_.factors.price(cell), unit_, here[0]};

#pragma GCC unroll 8
  for (Direction direction = 0; direction < 8; ++direction) {
    if (!includes(grid_.exits[cell], direction)) continue;
    const Cell next = cell + grid_.layout.offset(direction);
    const Units* const there = rows_[next];
    const int rest = price.rest_to({grid_.factors.price(next), unit_, there[0]}, direction);
    if (max_rise_(here.data(), there) > rest) found(next, static_cast<Units>(rest), here);
  }
}

bool LandmarkRepair::run(std::size_t most_work) {
  for (std::size_t work = 0; waiting_ > 0 && work < most_work; ++work) {
    const Candidate visited = dequeue();
    for_steep_steps(visited.node, [&](Cell next, Units rest, const Row& here) {
      if (rows_.is_shared(next)) work += work_per_page;
      lower(rows_.writable(next), here, rest);
      enqueue(next, visited.f + rest);
    });
  }
  return waiting_ == 0;
}

void LandmarkRepair::abandon(SimdKernels::Cuts& cuts, std::vector<Cell>& unfinished) {
  while (waiting_ > 0) {
    const Cell cell = dequeue().node;
    bool is_finished = true;
    for_steep_steps(cell, [&](Cell next, Units rest, const Row& here) {
      is_finished = false;
      const Units* const there = rows_[next];
      for (std::size_t column = 0; column < here.size(); ++column) {
        const int limit = here[column] + rest;
        if (there[column] > limit) cuts.widen(column, limit, there[column]);
      }
    });
    if (!is_finished) unfinished.push_back(cell);
  }
}

}  // namespace plaza::nav
