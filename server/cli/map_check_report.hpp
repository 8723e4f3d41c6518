#pragma once

#include <string>

#include "maps/map.hpp"

// What `plaza map check` prints. Each text ends with a line end.
namespace plaza::cli {

[[nodiscard]] std::string map_report_text(const maps::Map& map);
[[nodiscard]] std::string map_report_json(const maps::Map& map);
[[nodiscard]] std::string grid_rows(const nav::Grid& grid);

}  // namespace plaza::cli
