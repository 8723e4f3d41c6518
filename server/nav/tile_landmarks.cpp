#include "tile_landmarks.hpp"

#include <limits>

#include "landmark_builder.hpp"

namespace plaza::nav {
namespace {

using Units = std::uint16_t;
constexpr Units most_units = std::numeric_limits<Units>::max();

/// The steps of a grid in whole units, the same in both directions.
class RoundedGrid {
 public:
  RoundedGrid(const Grid::Data& grid, Cost unit) : grid_{grid}, unit_{unit} {
    shares_.reserve(grid.layout.cell_count());
    for (Cell cell = 0; cell < grid.layout.cell_count(); ++cell) {
      const Price price = grid.factors.price(cell);
      const Units level = rounded(price.straight) / 2;
      shares_.push_back({level,
                         {static_cast<Units>(rounded(price.straight) - level),
                          static_cast<Units>(rounded(price.diagonal) - level)}});
    }
  }

  [[nodiscard]] Units level(Cell cell) const { return shares_[cell].level; }

  /// Distances from the builder's landmarks.
  auto measure(LandmarkBuilder& builder, LandmarkBuilder::Distance farthest) const {
    const LandmarkBuilder::Scale scale{rounded(price_at(grid_.factors.smallest()).straight),
                                       rounded(price_at(grid_.factors.largest()).diagonal),
                                       farthest};
    return builder.measure(scale, [this](Cell cell, auto relax) {
      const Directions exits = grid_.exits[cell];
      const Shares here = shares_[cell];
#pragma GCC unroll 8
      for (Direction direction = 0; direction < 8; ++direction) {
        if (!includes(exits, direction)) continue;
        const Cell next = cell + grid_.layout.offset(direction);
        const Shares there = shares_[next];
        relax(next, std::min(here.level + there.to_enter[direction % 2],
                             there.level + here.to_enter[direction % 2]));
      }
    });
  }

 private:
  /// A step's rest is the level of the tile that it leaves, plus `to_enter` of the next.
  struct Shares {
    Units level;
    /// Straight, and diagonally.
    std::array<Units, 2> to_enter;
  };

  [[nodiscard]] Units rounded(Cost price) const {
    return static_cast<Units>(std::min<Cost>(price / unit_, most_units));
  }

  const Grid::Data& grid_;
  Cost unit_;
  std::vector<Shares> shares_;
};

/// Of the units a little above `least`, the one that loses least in rounding prices down. At 29
/// and 41 units a step, say, a road loses next to nothing; at 30 and 42, 1% on every diagonal.
Cost best_unit(const Factors& factors, Cost least) {
  const auto shares = factors.shares();
  if (shares.empty()) return least;
  // Paths keep to cheap tiles far more than their number says.
  const auto use = [](const Factors::Share& share) {
    return static_cast<double>(share.cells) / (share.factor * share.factor * share.factor);
  };
  const auto loss = [&](Cost unit) {
    double sum = 0;
    for (const auto& share : shares) {
      const Price price = price_at(share.factor);
      sum += use(share) * static_cast<double>(price.straight % unit + price.diagonal % unit);
    }
    return sum;
  };

  constexpr Cost most_tries = 200;
  Cost best = least;
  const Price most_used = price_at(std::ranges::max(shares, {}, use).factor);
  for (const Cost price : {most_used.straight, most_used.diagonal}) {
    const Cost finest = price / least;
    for (Cost units = finest; units > std::max(finest / 2, finest - most_tries); --units) {
      if (loss(price / units) < loss(best)) best = price / units;
    }
  }
  return best;
}

/// About the dearest of all cheapest paths. Leaves the landmarks at one end of it.
Cost measure_span(const Grid::Data& grid, LandmarkBuilder& builder) {
  constexpr Cost unit = cost_per_tile / 64;
  const RoundedGrid coarse{grid, unit};
  LandmarkBuilder::Distance span = 0;
  for (int round = 0; round < 2; ++round) {
    coarse.measure(builder, std::numeric_limits<std::int32_t>::max());
    span = builder.move_to_far_end();
  }
  return (span + span / 16 + 1) * unit;
}

}  // namespace

std::optional<TileLandmarks> TileLandmarks::build(const Grid::Data& grid, std::size_t max_bytes,
                                                  const std::stop_token& cancel) {
  const Cell cell_count = grid.layout.cell_count();
  std::size_t columns = SimdKernels::most_shorts;
  while (columns > 1 && AlignedTable<Units>::bytes_for(cell_count, columns) > max_bytes) --columns;
  if (columns == 1 || cancel.stop_requested()) return std::nullopt;

  std::vector<Regions::Label> regions(cell_count);
  for (Cell cell = 0; cell < cell_count; ++cell) {
    if (grid.walkable.test(cell)) regions[cell] = grid.regions->of(cell);
  }
  LandmarkBuilder builder{std::move(regions), grid.regions->count()};
  const Cost unit = best_unit(grid.factors, measure_span(grid, builder) / most_units + 1);
  const RoundedGrid rounded{grid, unit};

  AlignedTable<Units> rows{cell_count, columns};
  for (Cell cell = 0; cell < cell_count; ++cell) rows[cell][0] = rounded.level(cell);
  for (std::size_t column = 1; column < columns; ++column) {
    if (cancel.stop_requested()) return std::nullopt;
    const auto distances = rounded.measure(builder, most_units);
    for (Cell cell = 0; cell < cell_count; ++cell) {
      rows[cell][column] = static_cast<Units>(distances[cell]);
    }
    builder.spread_out();
  }
  return TileLandmarks{std::move(rows), unit};
}

}  // namespace plaza::nav
