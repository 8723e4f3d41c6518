#pragma once

#include "maps/tiled/document.hpp"

namespace plaza::maps::tiled {

/// Converts between a map's three kinds of position: those of objects in the file, the grid's
/// (tile x,y spans x to x+1), and the scene's pixels.
class Projection {
 public:
  explicit Projection(const Document& document)
      : isometric_(document.orientation == Orientation::isometric),
        tile_{1.0 * document.tile_width, 1.0 * document.tile_height} {
    const Point unit{isometric_ ? tile_.y : tile_.x, tile_.y};
    object_to_grid_ = Matrix::moving({-1.0 * document.bounds.x, -1.0 * document.bounds.y}) *
                      Matrix::scaling(Point{1, 1} / unit);
    const Point half = tile_ * Point{0.5, 0.5};
    grid_to_scene_ = isometric_
                         ? Matrix{half.x, half.y, -half.x, half.y, document.bounds.height * half.x}
                         : Matrix::scaling(tile_);
    image_origin_ = scene_of({}) - Point{isometric_ ? document.stated_height * half.x : 0, 0};
  }

  [[nodiscard]] Point tile_size() const { return tile_; }
  [[nodiscard]] Matrix scene_to_grid() const { return grid_to_scene_.inverse(); }
  /// Where an image layer without an offset has its top left.
  [[nodiscard]] Point image_origin() const { return image_origin_; }

  /// The top left of a tile's box.
  [[nodiscard]] Point box_of(nav::Tile tile) const {
    return grid_to_scene_({1.0 * tile.x, 1.0 * tile.y}) - Point{isometric_ ? tile_.x / 2 : 0, 0};
  }

  /// Takes an object's own pixels, from its top left or its polygon's origin, into the scene.
  /// Shapes lie on the ground; tiles and text stand upright. Either turns on the screen.
  [[nodiscard]] Matrix placing(const Object& object, const Layer& layer,
                               const TileTable& tile_table) const {
    const auto turned =
        Matrix::moving(scene_of(object.position) + layer.offset) * Matrix::turning(object.rotation);
    if (object.tile != 0) {
      const auto anchor =
          tile_table[object.tile].tileset->alignment.value_or(Point{isometric_ ? 0.5 : 0, 1});
      return turned * Matrix::moving(Point{} - anchor * object.size);
    }
    if (object.shape == Shape::text) return turned;
    auto flat = grid_to_scene_ * object_to_grid_;
    flat.e = flat.f = 0;
    return turned * flat;
  }

  [[nodiscard]] Point scene_of(Point position) const {
    return grid_to_scene_(object_to_grid_(position));
  }

 private:
  bool isometric_;
  Point tile_;
  Matrix object_to_grid_;
  Matrix grid_to_scene_;
  Point image_origin_;
};

}  // namespace plaza::maps::tiled
