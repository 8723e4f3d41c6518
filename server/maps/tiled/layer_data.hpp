#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "maps/geometry.hpp"
#include "maps/tiled/node.hpp"

namespace plaza::maps::tiled {

/// A rectangle of a tile layer, still encoded. A finite map's layer is one chunk.
struct Chunk {
  /// In Tiled's coordinates.
  Rect area;
  const Node* data = nullptr;
  std::string_view encoding;
  std::string_view compression;
};

/// `whole_map` is the size of a layer that gives none. Errors begin with the layer's `label`.
[[nodiscard]] std::vector<Chunk> chunks_of(const Node& layer, const Rect& whole_map,
                                           std::string_view label);

/// Exactly one gid for each tile of the chunk's area. Never decompresses more than that.
[[nodiscard]] std::vector<std::uint32_t> decode(const Chunk& chunk, std::string_view label);

}  // namespace plaza::maps::tiled
