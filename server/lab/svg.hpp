#pragma once

#include <string>

#include "plaza/nav/search.hpp"

namespace plaza::lab {

/// Runs the query, and draws what the lab shows when that search has finished: terrain, the open
/// and closed lists, jump points, clusters and paths, with a legend and the figures. Takes grids
/// of any size.
[[nodiscard]] std::string draw_search(const nav::Snapshot& snapshot, const nav::Query& query);

}  // namespace plaza::lab
