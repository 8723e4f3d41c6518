#include "maps/tiled/tiled.hpp"

#include "maps/tiled/factors.hpp"
#include "maps/tiled/places.hpp"
#include "maps/tiled/scene_builder.hpp"
#include "maps/tiled/walls.hpp"

namespace plaza::maps::tiled {
namespace {

void size_tile_objects(Document& document, ImageCollector& collector) {
  for (auto& layer : document.layers) {
    for (auto& object : layer.objects) {
      if (object.tile == 0) continue;
      const auto natural = collector.size_of(document.tile_table[object.tile]);
      if (object.size.x == 0) object.size.x = natural.x;
      if (object.size.y == 0) object.size.y = natural.y;
    }
  }
}

Map map_with_grid(const Document& document, const Walls& walls, std::vector<double> factors) {
  FactorRuns under_walls;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    if (walls.blocked[i] == 0) continue;
    under_walls.set(i, factors[i]);
    factors[i] = nav::blocked;
  }
  return {.orientation = document.orientation,
          .grid = nav::Grid(document.bounds.width, document.bounds.height, factors),
          .origin = {document.bounds.x, document.bounds.y},
          .factors_under_walls = std::move(under_walls),
          .blocked_by = walls.counts,
          .properties = document.properties.values};
}

}  // namespace

std::optional<Map> read_map(std::string text, const Location& file, Sources& sources,
                            const BlockRules& rules) {
  Document document;
  if (!read_document(std::move(text), file, sources, document)) return std::nullopt;

  Warnings warnings;
  auto scene = std::make_shared<Scene>();
  ImageCollector collector(document, sources, warnings, *scene);
  size_tile_objects(document, collector);

  Coverage coverage(document);
  const auto walls = find_walls(document, rules_of(document, rules, warnings), coverage);
  auto map = map_with_grid(document, walls, find_factors(document, coverage, warnings));
  find_places(document, coverage, warnings, map);
  build_scene(document, map.grid, collector, warnings, *scene);

  map.scene = std::move(scene);
  map.images = collector.files();
  map.warnings = warnings.lines();
  return map;
}

}  // namespace plaza::maps::tiled
