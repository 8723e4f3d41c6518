#include "maps/tiled/scene_builder.hpp"

#include <algorithm>
#include <cmath>

#include "maps/text.hpp"
#include "maps/tiled/depth_buffer.hpp"
#include "maps/tiled/planes.hpp"

namespace plaza::maps::tiled {
namespace {

/// What the property `depth` adds, in pixels.
double depth_shift(const Properties& properties) {
  const double most = limits::number;
  return std::clamp(to_number(properties.text("depth")).value_or(0), -most, most);
}

/// Flips a box of `size` about its centre.
Matrix flipping(Cell flips, Point size) {
  const auto half = size * Point{0.5, 0.5};
  const auto mirror = Matrix::scaling(
      {(flips & flip_horizontal) != 0 ? -1.0 : 1.0, (flips & flip_vertical) != 0 ? -1.0 : 1.0});
  if ((flips & flip_diagonal) == 0) {
    return Matrix::moving(half) * mirror * Matrix::moving(Point{} - half);
  }
  // With width and height swapped, the bottom left stays where it was.
  return Matrix::moving({half.y, size.y - half.x}) * mirror * Matrix{0, 1, 1, 0} *
         Matrix::moving(Point{} - half);
}

Point on_whole_pixels(Point point) {
  return {std::floor(point.x + 0.5), std::floor(point.y + 0.5)};
}

/// Like Tiled, keeps a picture that is neither scaled nor turned from blurring between pixels.
Matrix on_whole_pixels(const Matrix& matrix) {
  if (std::abs(matrix.a) != 1 || std::abs(matrix.d) != 1) return matrix;
  const auto origin = on_whole_pixels(matrix({}));
  return {matrix.a, matrix.b, matrix.c, matrix.d, origin.x, origin.y};
}

template <typename Visit>
void in_drawing_order(const Document& document, const Rect& area, Visit visit) {
  if (document.orientation == Orientation::isometric) {
    for (int sum = 0; sum < area.width + area.height - 1; ++sum) {
      for (int x = std::max(0, sum - area.height + 1); x <= std::min(sum, area.width - 1); ++x) {
        visit(nav::Tile{area.x + x, area.y + sum - x});
      }
    }
    return;
  }
  const bool leftwards = document.render_order.starts_with("left");
  const bool upwards = document.render_order.ends_with("up");
  for (int row = 0; row < area.height; ++row) {
    for (int column = 0; column < area.width; ++column) {
      visit(nav::Tile{leftwards ? area.right() - 1 - column : area.x + column,
                      upwards ? area.bottom() - 1 - row : area.y + row});
    }
  }
}

class SceneBuilder {
 public:
  SceneBuilder(const Document& document, const nav::Grid& grid, ImageCollector& collector,
               Scene& scene)
      : document_(document),
        grid_(grid),
        collector_(collector),
        scene_(scene),
        projection_(document),
        buffer_(document),
        half_height_(document.tile_height / 2.0) {
    for (const auto& tile : document.tile_table.tiles()) {
      shifts_.push_back(depth_shift(tile.definition().properties));
    }
  }

  void add(const DrawnLayer& drawn) {
    const auto& layer = *drawn.layer;
    SceneLayer made{layer.name, drawn.plane, layer.tint};
    if (layer.kind == LayerKind::tiles) {
      auto cells = cells_of(drawn);
      if (cells.area.empty()) return;
      made.content = std::move(cells);
    } else if (layer.kind == LayerKind::objects) {
      made.content = sprites_of(drawn);
    } else {
      const auto image = collector_.image(*layer.picture);
      if (scene_.images[image].missing) return;
      made.content = backdrop_of(drawn, image);
    }
    scene_.layers.push_back(std::move(made));
  }

 private:
  double settled(const DrawnLayer& drawn, const Box& box, double depth) {
    if (drawn.plane != Plane::sorted || drawn.depths == Depths::own) return depth;
    const double foremost = buffer_.extent().bottom_right.y;
    return buffer_.location(box, drawn.depths == Depths::foremost ? foremost : depth);
  }

  SceneCells cells_of(const DrawnLayer& drawn) {
    const auto& layer = *drawn.layer;
    // A plain tile in place of a missing image is ground, and must not hide anyone.
    const auto is_drawn = [&](Cell cell) {
      return drawn.plane == Plane::under ? collector_.tile(cell).has_value()
                                         : collector_.art(cell) != nullptr;
    };
    Rect area;
    layer.each_cell([&](nav::Tile tile, Cell cell) {
      if (is_drawn(cell)) area = area.joined({tile.x, tile.y, 1, 1});
    });
    std::vector<Cell> cells(area.count());
    layer.each_cell([&](nav::Tile tile, Cell cell) {
      if (!is_drawn(cell)) return;
      cells[area.index(tile.x, tile.y)] = cell_of(*collector_.tile(cell), flips_of(cell));
    });

    SceneCells made{on_whole_pixels(layer.offset), area, Packed(cells)};
    if (drawn.plane == Plane::sorted) made.depths = depths_of(drawn, area, cells);
    return made;
  }

  std::optional<Packed> depths_of(const DrawnLayer& drawn, const Rect& area,
                                  const std::vector<Cell>& cells) {
    const auto& layer = *drawn.layer;
    std::vector<std::uint32_t> depths(cells.size());
    bool all_central = true;
    in_drawing_order(document_, area, [&](nav::Tile tile) {
      const auto index = area.index(tile.x, tile.y);
      if (cells[index] == 0) return;
      const auto& art = scene_.tiles[tile_of(cells[index])];
      const auto corner = projection_.box_of(tile);
      const bool turned = (cells[index] & flip_diagonal) != 0;
      const auto size = turned ? Point{art.size.y, art.size.x} : art.size;
      const auto top_left =
          corner + layer.offset + art.offset + Point{0, document_.tile_height - size.y};

      // Whoever steps onto a tile is in front of what lies there.
      const bool trodden = drawn.depths != Depths::own && grid_.walkable(tile);
      const double shift = shifts_[tile_of(layer.cells[layer.area.index(tile.x, tile.y)])];
      const double own = std::max(std::floor(trodden ? 0 : half_height_) + shift, 0.0);
      const double raised = settled(drawn, {top_left, top_left + size}, corner.y + own) - corner.y;
      depths[index] = static_cast<std::uint32_t>(std::min<double>(std::ceil(raised), UINT32_MAX));
      all_central = all_central && raised == std::floor(half_height_);
    });
    if (all_central) return std::nullopt;
    return Packed(depths);
  }

  SceneSprites sprites_of(const DrawnLayer& drawn) {
    const auto& layer = *drawn.layer;
    std::vector<const Object*> objects;
    for (const auto& object : layer.objects) {
      if (object.visible) objects.push_back(&object);
    }
    if (layer.top_down) {
      std::ranges::stable_sort(objects, {}, [&](const Object* object) {
        return projection_.scene_of(object->position).y;
      });
    }

    SceneSprites made;
    for (const auto* object : objects) {
      const auto placing = projection_.placing(*object, layer, document_.tile_table);
      const auto box = Box::around(placing, object->size);
      const double shift = depth_shift(object->properties);
      if (object->style) {
        const double depth = settled(drawn, box, box.top_left.y + shift);
        made.texts.push_back({*object->style, placing, object->size, depth});
      } else if (const auto* art = object->tile != 0 ? collector_.art(object->tile) : nullptr) {
        const auto picture = art->rect.size();
        const auto placed = fit(*document_.tile_table[object->tile].tileset, picture, object->size);
        const auto matrix = on_whole_pixels(
            placing * Matrix::moving(placed.margin + placed.offset) *
            flipping(flips_of(object->tile), placed.size) * Matrix::scaling(placed.size / picture));
        const double depth =
            settled(drawn, Box::around(matrix, picture), box.bottom_right.y - half_height_ + shift);
        made.sprites.push_back({*collector_.tile(object->tile), matrix, depth, object->opacity});
      }
    }
    return made;
  }

  SceneBackdrop backdrop_of(const DrawnLayer& drawn, std::size_t image) {
    const auto& layer = *drawn.layer;
    const auto corner = on_whole_pixels(projection_.image_origin() + layer.offset);
    const Point size{1.0 * scene_.images[image].width, 1.0 * scene_.images[image].height};
    const Box box =
        layer.repeat_x || layer.repeat_y ? buffer_.extent() : Box{corner, corner + size};
    const double own = drawn.depths == Depths::own ? corner.y + size.y - half_height_ : corner.y;
    return {image, corner, settled(drawn, box, own + depth_shift(layer.properties)), layer.repeat_x,
            layer.repeat_y};
  }

  const Document& document_;
  const nav::Grid& grid_;
  ImageCollector& collector_;
  Scene& scene_;
  Projection projection_;
  DepthBuffer buffer_;
  double half_height_;
  /// By index in the tile table.
  std::vector<double> shifts_;
};

}  // namespace

void build_scene(const Document& document, const nav::Grid& grid, ImageCollector& collector,
                 Warnings& warnings, Scene& scene) {
  scene.tile_width = document.tile_width;
  scene.tile_height = document.tile_height;
  scene.render_order = document.render_order;
  if (document.background && document.background->alpha > 0) scene.background = document.background;
  SceneBuilder composer(document, grid, collector, scene);
  for (const auto& drawn : drawn_layers(document, collector, warnings)) composer.add(drawn);
}

}  // namespace plaza::maps::tiled
