#pragma once

#include <cstddef>
#include <vector>

#include "maps/tiled/projection.hpp"

namespace plaza::maps::tiled {

/// A rectangle of the scene, in pixels.
struct Box {
  Point top_left;
  Point bottom_right;

  /// Around a rectangle of `size` that `matrix` places.
  [[nodiscard]] static Box around(const Matrix& matrix, Point size);
};

/// Clients sort things by depth, to put players between them, while Tiled draws layer by layer.
/// Both give one picture if nothing has a lower depth than what it is drawn over.
class DepthBuffer {
 public:
  explicit DepthBuffer(const Document& document);

  /// Takes things in Tiled's order, and raises each one's depth to that of those under it.
  [[nodiscard]] double location(const Box& box, double depth);

  /// The whole map.
  [[nodiscard]] Box extent() const { return {{}, patches_.size() * patch_}; }

 private:
  /// The size of the patches for which one depth is kept.
  Point patch_;
  Rect patches_;
  /// Each is made when first needed.
  std::vector<std::vector<double>> rows_;
  /// In patches. With none left, things keep their own depths.
  std::size_t effort_ = limits::covered_tiles;
};

}  // namespace plaza::maps::tiled
