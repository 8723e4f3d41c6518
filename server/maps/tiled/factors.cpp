#include "maps/tiled/factors.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "maps/text.hpp"

namespace plaza::maps::tiled {
namespace {

/// In a map for another engine a cost may be a price in gold, so an odd one only warns.
std::optional<double> factor_of(const Properties& properties, const Location& location,
                                Warnings& warnings) {
  const auto text = properties.text("cost");
  if (text.empty()) return std::nullopt;
  auto factor = to_number(text);
  if (factor >= nav::lowest_factor && factor <= nav::highest_factor) return factor;

  if (factor > 0) {
    factor = std::clamp(*factor, nav::lowest_factor, nav::highest_factor);
  } else {
    factor.reset();
  }
  warnings.add(location, fmt::format("the cost {} {}. Give a number from {} to {}.", cited(text),
                                     factor ? fmt::format("counts as {}", *factor) : "is ignored",
                                     nav::lowest_factor, nav::highest_factor));
  return factor;
}

}  // namespace

std::vector<double> find_factors(const Document& document, Coverage& coverage, Warnings& warnings) {
  std::vector<std::optional<double>> by_tile;
  for (const auto& tile : document.tile_table.tiles()) {
    by_tile.push_back(
        factor_of(tile.definition().properties, tile.definition().location, warnings));
  }

  const auto grid = document.grid();
  std::vector<double> factors(grid.count(), 1);
  for (const auto& layer : document.layers) {
    const auto of_layer = factor_of(layer.properties, layer.location, warnings);
    const auto set = [&](nav::Tile tile, const std::optional<double>& own) {
      if (own || of_layer) factors[grid.index(tile.x, tile.y)] = own ? *own : *of_layer;
    };
    layer.each_cell([&](nav::Tile tile, Cell cell) { set(tile, by_tile[tile_of(cell)]); });
    for (const auto& object : layer.objects) {
      const auto own = factor_of(object.properties, object.location, warnings);
      if (own) coverage.each_tile(object, layer, [&](nav::Tile tile) { set(tile, own); });
    }
  }
  return factors;
}

}  // namespace plaza::maps::tiled
