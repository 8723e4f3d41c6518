#pragma once

#include <cstdint>
#include <vector>

#include "maps/load.hpp"
#include "maps/tiled/coverage.hpp"
#include "maps/warnings.hpp"

namespace plaza::maps::tiled {

struct Walls {
  /// Row by row; 0 where no rule blocks.
  std::vector<std::uint8_t> blocked;
  BlockCounts counts;
};

/// `given`, with what the map's own properties add.
[[nodiscard]] BlockRules rules_of(const Document& document, BlockRules given, Warnings& warnings);

[[nodiscard]] Walls find_walls(const Document& document, const BlockRules& rules,
                               Coverage& coverage);

}  // namespace plaza::maps::tiled
