#pragma once

#include <map>
#include <string_view>

#include "maps/map.hpp"
#include "maps/read_error.hpp"

namespace plaza::maps {

[[nodiscard]] bool starts_like_moving_ai(std::string_view text);

/// `costs` makes more characters walkable, or gives walkable ones another factor.
[[nodiscard]] Map read_moving_ai(std::string_view text, const Location& file,
                                 const std::map<char, double>& costs);

}  // namespace plaza::maps
