#pragma once

#include "maps/tiled/gallery.hpp"

namespace plaza::maps::tiled {

/// Gives the gallery's scene its layers, which then look as the map does in Tiled.
void compose_scene(const Document& document, const nav::Grid& grid, Gallery& gallery,
                   Warnings& warnings, Scene& scene);

}  // namespace plaza::maps::tiled
