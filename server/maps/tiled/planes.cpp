#include "maps/tiled/planes.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "maps/text.hpp"

namespace plaza::maps::tiled {
namespace {

enum class Relief { nothing, flat, standing };

Relief relief_of_cells(const Layer& layer, const Document& document, ImageCollector& collector) {
  auto relief = Relief::nothing;
  for (const Cell cell : layer.cells) {
    const auto* tile = cell != 0 ? collector.art(cell) : nullptr;
    if (cell != 0) relief = Relief::flat;
    if (tile != nullptr && tile->size.y - tile->offset.y > document.tile_height) {
      return Relief::standing;
    }
  }
  return relief;
}

Relief relief_of(const Layer& layer, const Document& document, ImageCollector& collector) {
  if (!layer.visible || layer.tint.alpha == 0 || layer.is_collision()) return Relief::nothing;
  if (layer.picture) return Relief::flat;
  auto relief = relief_of_cells(layer, document, collector);
  for (const auto& object : layer.objects) {
    if (!object.visible) continue;
    if (object.tile != 0 && collector.art(object.tile) != nullptr) return Relief::standing;
    if (object.style) relief = Relief::flat;
  }
  return relief;
}

/// For each layer, the plane that its own property or a group's asks for.
std::vector<std::optional<Plane>> chosen_planes(const Document& document, Warnings& warnings) {
  std::vector<std::optional<Plane>> planes;
  for (const auto& layer : document.layers) {
    const auto name = layer.properties.text("plane");
    auto plane = layer.parent ? planes[*layer.parent] : std::nullopt;
    if (same_name(name, "under")) {
      plane = Plane::under;
    } else if (same_name(name, "sorted")) {
      plane = Plane::sorted;
    } else if (same_name(name, "over")) {
      plane = Plane::over;
    } else if (!name.empty()) {
      warnings.add(
          layer.location,
          fmt::format("the plane {} is ignored. Give under, sorted or over.", cited(name)));
    }
    planes.push_back(plane);
  }
  return planes;
}

/// An over layer is drawn last, so one that Tiled draws before others must be sorted with them.
void keep_covering_layers_in_order(std::vector<DrawnLayer>& drawn) {
  bool others_follow = false;
  for (auto& layer : std::views::reverse(drawn)) {
    if (layer.depths == Depths::own) continue;
    if (layer.plane != Plane::over) {
      others_follow = true;
    } else if (others_follow) {
      layer = {layer.layer, Plane::sorted, Depths::foremost};
    }
  }
}

}  // namespace

std::vector<DrawnLayer> drawn_layers(const Document& document, ImageCollector& collector,
                                     Warnings& warnings) {
  const auto chosen = chosen_planes(document, warnings);
  const auto above =
      document.layers_within([](const Layer& layer) { return contains_name(layer.name, "above"); });
  const auto floor = document.layers_within(
      [](const Layer& layer) { return same_name(layer.name, "floorLayer"); });
  bool floor_ahead = std::ranges::count(floor, true) > 0;
  bool floor_passed = false;
  bool all_under = true;

  std::vector<DrawnLayer> drawn;
  for (std::size_t i = 0; i < document.layers.size(); ++i) {
    const auto& layer = document.layers[i];
    floor_passed = floor_passed || floor[i];
    floor_ahead = floor_ahead && !floor[i];
    const auto relief = relief_of(layer, document, collector);
    if (relief == Relief::nothing) continue;

    // The first layer is the ground, however tall its tiles.
    const bool stands = relief == Relief::standing && !drawn.empty() && !floor_ahead;
    const auto guess = above[i] || (floor_passed && !floor[i]) ? Plane::over
                       : stands || !all_under                  ? Plane::sorted
                                                               : Plane::under;
    drawn.push_back(
        {&layer, chosen[i].value_or(guess), chosen[i] ? Depths::own : Depths::keep_order});
    all_under = all_under && drawn.back().plane == Plane::under;
  }
  keep_covering_layers_in_order(drawn);
  return drawn;
}

}  // namespace plaza::maps::tiled
