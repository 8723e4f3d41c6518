#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "cost.hpp"
#include "direction.hpp"

namespace plaza::nav {

/// What the table of TileLandmarks counts in.
using Units = std::uint16_t;
inline constexpr Units most_units = std::numeric_limits<Units>::max();

/// Rounds down. Doubles divide quicker than integers, and for prices just as exactly.
inline Units in_units(Cost price, Cost unit) {
  const double units = static_cast<double>(price) / static_cast<double>(unit);
  return static_cast<Units>(std::min(static_cast<Cost>(units), Cost{most_units}));
}

/// A tile's price in whole units, split into its level and the remainder (see TileLandmarks).
struct RoundedPrice {
  [[nodiscard]] static Units level_of(Price price, Cost unit) {
    return in_units(price.straight, unit) / 2;
  }

  /// The level may be that of a lower price, which the tile had earlier.
  RoundedPrice(Price price, Cost unit, Units its_level)
      : level{its_level},
        to_enter{static_cast<Units>(in_units(price.straight, unit) - level),
                 static_cast<Units>(in_units(price.diagonal, unit) - level)} {}

  /// The lesser rest of the two steps between this tile and a neighbour.
  [[nodiscard]] int rest_to(const RoundedPrice& next, Direction direction) const {
    return std::min(level + next.to_enter[direction % 2], next.level + to_enter[direction % 2]);
  }

  Units level;
  /// Straight, and diagonally.
  std::array<Units, 2> to_enter;
};

}  // namespace plaza::nav
