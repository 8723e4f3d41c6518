#include "maps/tiled/places.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "maps/regions.hpp"
#include "maps/text.hpp"
#include "maps/tiled/place_properties.hpp"

namespace plaza::maps::tiled {
namespace {

using Tiles = std::vector<nav::Tile>;

/// The ways to mark a spawn, best first.
enum class SpawnRank { area_named_start, start_area, start_layer, named_object, none };

/// An object, a tile layer, or the cells of a layer that hold one tile.
struct Marker {
  enum class Kind { object, layer, tile };

  Kind kind = Kind::object;
  Location location;
  std::string_view name;
  const Properties& properties;
  Cell flips = 0;
  /// An object layer's exit, which serves each of its objects that has none.
  std::string_view layer_exit;

  [[nodiscard]] std::string_view exit() const {
    const auto own = exit_url(properties);
    return own.empty() ? layer_exit : own;
  }

  [[nodiscard]] SpawnRank spawn_rank() const {
    if (kind == Kind::layer) {
      return same_name(name, "start") ? SpawnRank::start_layer : SpawnRank::none;
    }
    if (kind == Kind::tile) return SpawnRank::none;
    if (properties.is_true("start")) {
      return same_name(name, "start") ? SpawnRank::area_named_start : SpawnRank::start_area;
    }
    const bool named = is_spawn_name(name) || is_spawn_name(properties.class_name);
    return named ? SpawnRank::named_object : SpawnRank::none;
  }

  [[nodiscard]] bool is_entry() const {
    return !name.empty() && (spawn_rank() != SpawnRank::none || properties.class_name == "entry" ||
                             properties.is_true("start") || properties.is_true("startlayer"));
  }
  [[nodiscard]] bool is_seat() const { return properties.class_name == "seat"; }
  [[nodiscard]] bool marks_anything() const {
    return spawn_rank() != SpawnRank::none || is_entry() || is_seat() || is_quiet(properties) ||
           !exit().empty();
  }
};

class PlaceFinder {
 public:
  PlaceFinder(const Document& document, Coverage& coverage, Warnings& warnings, Map& map)
      : document_(document), coverage_(coverage), warnings_(warnings), map_(map) {
    for (const auto& tile : document.tile_table.tiles()) {
      marking_tiles_.push_back(marker_of(tile, {}, 0).marks_anything());
    }
  }

  void find() {
    const bool any_tile_marks = std::ranges::count(marking_tiles_, true) > 0;
    for (const auto& layer : document_.layers) {
      if (layer.kind == LayerKind::tiles) read_layer(layer);
      if (any_tile_marks) read_cells(layer);
      for (const auto& object : layer.objects) read_object(object, layer);
    }
    for (auto& [name, tiles] : entries_) {
      if (auto arrivals = walkable(std::move(tiles)); !arrivals.empty()) {
        map_.entries.emplace(name, std::move(arrivals));
      }
    }
    if (spawn_.empty()) {
      spawn_in_largest_region(map_);
      return;
    }
    if (std::ranges::none_of(spawn_, [&](nav::Tile tile) { return map_.grid.walkable(tile); })) {
      map_.spawn_reason.insert(0, "the walkable tile nearest ");
    }
    map_.spawn = walkable(std::move(spawn_));
  }

 private:
  static Marker marker_of(const TileRef& tile, const Location& location, Cell flips) {
    return {Marker::Kind::tile, location, "", tile.definition().properties, flips};
  }

  void collect(Tiles& tiles, nav::Tile tile, const Location& location) {
    budget_.spend(1, location);
    tiles.push_back(tile);
  }

  void read_layer(const Layer& layer) {
    const Marker marker{Marker::Kind::layer, layer.location, layer.name, layer.properties};
    if (!marker.marks_anything()) return;
    Tiles tiles;
    layer.each_cell([&](nav::Tile tile, Cell /*cell*/) { collect(tiles, tile, layer.location); });
    if (!tiles.empty()) mark(marker, std::move(tiles));
  }

  void read_cells(const Layer& layer) {
    std::map<Cell, Tiles> by_cell;
    layer.each_cell([&](nav::Tile tile, Cell cell) {
      if (marking_tiles_[tile_of(cell)]) collect(by_cell[cell], tile, layer.location);
    });
    for (auto& [cell, tiles] : by_cell) {
      mark(marker_of(document_.tile_table[cell], layer.location, flips_of(cell)), std::move(tiles));
    }
  }

  void read_object(const Object& object, const Layer& layer) {
    const Marker marker{Marker::Kind::object, object.location,       object.name,
                        object.properties,    flips_of(object.tile), exit_url(layer.properties)};
    if (!marker.marks_anything()) return;
    Tiles tiles;
    // A picture of a chair or a person is taller than the place that it stands for.
    const bool is_area = is_quiet(object.properties) || !marker.exit().empty();
    if (object.tile == 0 || is_area) {
      coverage_.each_tile(object, layer,
                          [&](nav::Tile tile) { collect(tiles, tile, object.location); });
    }
    if (tiles.empty()) tiles.push_back(coverage_.foot(object, layer));
    mark(marker, std::move(tiles));
  }

  void mark(const Marker& marker, Tiles tiles) {
    if (const auto rank = marker.spawn_rank(); rank < spawn_rank_) {
      spawn_rank_ = rank;
      spawn_ = tiles;
      map_.spawn_reason =
          fmt::format("the {} {}", marker.kind == Marker::Kind::layer ? "layer" : "object",
                      cited(marker.name.empty() ? marker.properties.class_name : marker.name));
    }
    if (marker.is_entry()) {
      auto& entry = entries_[name_key(marker.name)];
      entry.insert(entry.end(), tiles.begin(), tiles.end());
    }
    if (marker.is_seat()) add_seats(marker, tiles);

    std::erase_if(tiles, [&](nav::Tile tile) { return !map_.grid.contains(tile); });
    const auto url = marker.exit();
    if (tiles.empty()) {
      if (!url.empty())
        warnings_.add(marker.location, "this door lies outside the map. Move it in.");
      return;
    }
    if (is_quiet(marker.properties)) map_.quiet_areas.push_back({std::string(marker.name), tiles});
    if (!url.empty()) {
      budget_.spend(url.size(), marker.location);
      map_.doors.push_back(door_to(url));
      map_.doors.back().tiles = std::move(tiles);
    }
  }

  void add_seats(const Marker& marker, const Tiles& tiles) {
    constexpr nav::Tile south{0, 1};
    const auto name = marker.properties.text("facing");
    const auto facing = to_facing(name);
    if (!facing && !name.empty()) {
      warnings_.add(marker.location,
                    fmt::format("a seat can't face {}, so it faces south. Give north, east, south, "
                                "west, or one between such as north-east.",
                                cited(name)));
    }
    const auto step = flipped(facing.value_or(south), marker.flips, document_.orientation);
    for (const auto tile : tiles) {
      if (!map_.grid.walkable(tile)) {
        warnings_.add(marker.location,
                      fmt::format("the seat at {},{} is not on a walkable tile, so it is left out. "
                                  "Unblock the tile, or move the seat.",
                                  tile.x, tile.y));
      } else if (seated_.emplace(tile.x, tile.y).second) {
        map_.seats.push_back({tile, step});
      }
    }
  }

  /// Those that are walkable; if none is, one beside them, or else the nearest to their middle.
  Tiles walkable(Tiles tiles) {
    const auto middle = tiles[tiles.size() / 2];
    std::optional<nav::Tile> beside;
    const auto distance = [&](nav::Tile tile) {
      return std::hypot(tile.x - middle.x, tile.y - middle.y);
    };
    for (const auto [x, y] : tiles) {
      for (const nav::Tile next : {nav::Tile{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
        if (map_.grid.walkable(next) && (!beside || distance(next) < distance(*beside))) {
          beside = next;
        }
      }
    }
    std::erase_if(tiles, [&](nav::Tile tile) { return !map_.grid.walkable(tile); });
    if (!tiles.empty() || map_.grid.region_count() == 0) return tiles;
    if (beside) return {*beside};

    const auto nearest = *map_.grid.nearest_walkable(middle);
    // The search has looked at about this many tiles.
    const auto reach =
        1 + 2 * static_cast<std::size_t>(std::hypot(nearest.x - middle.x, nearest.y - middle.y));
    coverage_.spend(std::min(reach * reach, document_.grid().count()), document_.location);
    return {nearest};
  }

  const Document& document_;
  Coverage& coverage_;
  Warnings& warnings_;
  Map& map_;
  /// By index in the tile table.
  std::vector<bool> marking_tiles_;
  Tiles spawn_;
  SpawnRank spawn_rank_ = SpawnRank::none;
  std::map<std::string, Tiles> entries_;
  std::set<std::pair<int, int>> seated_;
  Budget budget_{limits::marked_tiles,
                 "the map's spawns, doors, seats and quiet areas are too large: the limit is {} "
                 "tiles together."};
};

}  // namespace

void find_places(const Document& document, Coverage& coverage, Warnings& warnings, Map& map) {
  PlaceFinder(document, coverage, warnings, map).find();
}

}  // namespace plaza::maps::tiled
