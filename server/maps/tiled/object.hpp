#pragma once

#include "maps/tiled/document.hpp"

namespace plaza::maps::tiled {

/// Changes what the node says and leaves the rest, which a template may have given.
/// The tile is the caller's to resolve.
void read_object(const Node& node, Object& object, Budget& values);

}  // namespace plaza::maps::tiled
