#pragma once

#include "plaza/nav/grid.hpp"

namespace plaza::bench {

inline constexpr double road_factor = 0.5;

/// Ground (1), grass (1.5), forest (3), lakes and houses. Straight streets, two tiles wide, join
/// most neighbours in a crooked lattice of junctions.
[[nodiscard]] nav::Grid street_town(unsigned seed, int side);

}  // namespace plaza::bench
