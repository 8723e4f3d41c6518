#pragma once

#include <optional>
#include <string_view>

#include "maps/map.hpp"
#include "maps/tiled/properties.hpp"

// What the classes and properties that mark places mean.
namespace plaza::maps::tiled {

/// Empty for something that is no door.
[[nodiscard]] std::string_view exit_url(const Properties& properties);
/// A door without tiles, from an address such as "../cafe.tmj#entry".
[[nodiscard]] Door door_to(std::string_view url);

[[nodiscard]] bool is_quiet(const Properties& properties);
[[nodiscard]] bool is_spawn_name(std::string_view name);

/// The step for "north", "south-east", "left" and the like.
[[nodiscard]] std::optional<nav::Tile> to_facing(std::string_view name);
/// Where a seat faces once its picture is flipped.
[[nodiscard]] nav::Tile flipped(nav::Tile facing, Cell flips, Orientation orientation);

}  // namespace plaza::maps::tiled
