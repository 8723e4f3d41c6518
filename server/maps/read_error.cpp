#include "maps/read_error.hpp"

#include <fmt/core.h>

namespace plaza::maps {

std::string Location::describe(std::string_view what) const {
  if (line == 0) return fmt::format("{}: {}", file->string(), what);
  return fmt::format("{}:{}: {}", file->string(), line, what);
}

void Location::fail(std::string_view cause) const { throw ReadError(describe(cause)); }

void Budget::refuse(const Location& location) const {
  location.fail(fmt::format(fmt::runtime(excess_), limit_));
}

}  // namespace plaza::maps
