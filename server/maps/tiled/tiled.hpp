#pragma once

#include <optional>
#include <string>

#include "maps/load.hpp"
#include "maps/sources.hpp"

namespace plaza::maps::tiled {

/// Reads a TMX or JSON map, and the files that it names through `sources`.
/// Gives none for a file of another kind.
[[nodiscard]] std::optional<Map> read_map(std::string text, const Location& file, Sources& sources,
                                          const BlockRules& rules);

}  // namespace plaza::maps::tiled
