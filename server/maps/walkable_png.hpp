#pragma once

#include <string>

#include "maps/map.hpp"

namespace plaza::maps {

/// A PNG file of the grid from above: walls, factors, what is cut off, and the marked places.
[[nodiscard]] std::string walkable_png(const Map& map);

}  // namespace plaza::maps
