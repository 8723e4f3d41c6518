#pragma once

#include "maps/tiled/coverage.hpp"
#include "maps/warnings.hpp"

namespace plaza::maps::tiled {

/// Gives a map that has its grid the spawn, entries, doors, seats and quiet areas.
void find_places(const Document& document, Coverage& coverage, Warnings& warnings, Map& map);

}  // namespace plaza::maps::tiled
