#include "maps/tiled/depth_buffer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace plaza::maps::tiled {

Box Box::around(const Matrix& matrix, Point size) {
  Box box{matrix({}), matrix({})};
  for (const auto corner : {matrix({size.x, 0}), matrix(size), matrix({0, size.y})}) {
    box.top_left = {std::min(box.top_left.x, corner.x), std::min(box.top_left.y, corner.y)};
    box.bottom_right = {std::max(box.bottom_right.x, corner.x),
                        std::max(box.bottom_right.y, corner.y)};
  }
  return box;
}

DepthBuffer::DepthBuffer(const Document& document)
    : patch_(Projection(document).tile_size()), patches_(document.grid()) {
  if (document.orientation == Orientation::isometric) {
    patch_ = patch_ * Point{0.5, 0.5};
    patches_.width = patches_.height = patches_.width + patches_.height;
  }
  rows_.resize(static_cast<std::size_t>(patches_.height));
}

double DepthBuffer::location(const Box& box, double depth) {
  // What sticks out of the map counts toward the patches at its edge.
  const auto patch_at = [](double position, int count) {
    return static_cast<std::size_t>(std::clamp(position, 0.0, count - 1.0));
  };
  constexpr Point touch{1e-6, 1e-6};
  const auto first = box.top_left / patch_ + touch;
  const auto last = box.bottom_right / patch_ - touch;
  const auto left = patch_at(first.x, patches_.width);
  const auto top = patch_at(first.y, patches_.height);
  const auto width = std::max(patch_at(last.x, patches_.width), left) - left + 1;
  const auto height = std::max(patch_at(last.y, patches_.height), top) - top + 1;
  if (width * height > effort_) return depth;
  effort_ -= width * height;

  const auto rows = std::span(rows_).subspan(top, height);
  for (auto& row : rows) {
    row.resize(static_cast<std::size_t>(patches_.width), std::numeric_limits<double>::lowest());
    for (std::size_t x = left; x < left + width; ++x) depth = std::max(depth, row[x]);
  }
  for (auto& row : rows) std::fill_n(&row[left], width, depth);
  return depth;
}

}  // namespace plaza::maps::tiled
