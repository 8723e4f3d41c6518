#pragma once

#include <vector>

#include "maps/tiled/coverage.hpp"
#include "maps/warnings.hpp"

namespace plaza::maps::tiled {

/// For each tile, row by row, the topmost `cost` there or else 1, whether it is blocked or not.
[[nodiscard]] std::vector<double> find_factors(const Document& document, Coverage& coverage,
                                               Warnings& warnings);

}  // namespace plaza::maps::tiled
