#include "maps/fault.hpp"

#include <fmt/core.h>

namespace plaza::maps {

std::string Place::says(std::string_view what) const {
  if (line == 0) return fmt::format("{}: {}", file->string(), what);
  return fmt::format("{}:{}: {}", file->string(), line, what);
}

void Place::fail(std::string_view cause) const { throw Fault(says(cause)); }

void Budget::refuse(const Place& place) const {
  place.fail(fmt::format(fmt::runtime(excess_), limit_));
}

}  // namespace plaza::maps
