#pragma once

#include "api/resources.hpp"
#include "plaza/nav/grid.hpp"

namespace plaza::api {

/// A grid as its route gives it. With factors that can be over 100 MB, so it is made a few rows at
/// a time. The grid must outlast the content.
[[nodiscard]] Content grid_content(const nav::Grid& grid, bool with_factors);

}  // namespace plaza::api
