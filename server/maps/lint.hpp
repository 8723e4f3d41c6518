#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "maps/load.hpp"

namespace plaza::maps {

/// What would disappoint a visitor, going by the map alone. load_map() includes these.
[[nodiscard]] std::vector<std::string> layout_warnings(const Map& map,
                                                       const std::filesystem::path& file);

/// The doors whose map or entry doesn't exist. Loads the maps that they name, from beside `file`.
[[nodiscard]] std::vector<std::string> door_warnings(const Map& map,
                                                     const std::filesystem::path& file,
                                                     const LoadOptions& options);

}  // namespace plaza::maps
