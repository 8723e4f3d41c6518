#pragma once

#include <optional>
#include <string>

#include "maps/load.hpp"
#include "maps/read_error.hpp"

namespace plaza::maps::tiled {

/// What read_map() would take for the map's own properties. Nothing for a file of another kind.
[[nodiscard]] std::optional<OwnProperties> skim(std::string text, const Location& file);

}  // namespace plaza::maps::tiled
