#pragma once

#include "maps/tiled/image_collector.hpp"

namespace plaza::maps::tiled {

/// Gives the collector's scene its layers, which then look as the map does in Tiled.
void build_scene(const Document& document, const nav::Grid& grid, ImageCollector& collector,
                 Warnings& warnings, Scene& scene);

}  // namespace plaza::maps::tiled
