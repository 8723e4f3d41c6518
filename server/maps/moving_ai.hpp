#pragma once

#include <map>
#include <string_view>

#include "maps/fault.hpp"
#include "maps/map.hpp"

namespace plaza::maps {

[[nodiscard]] bool starts_like_moving_ai(std::string_view text);

/// `costs` makes more characters walkable, or gives walkable ones another factor.
[[nodiscard]] Map read_moving_ai(std::string_view text, const Place& file,
                                 const std::map<char, double>& costs);

}  // namespace plaza::maps
