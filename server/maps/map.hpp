#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plaza/nav/grid.hpp"

namespace plaza::maps {

enum class Orientation { orthogonal, isometric };

/// A way out, to an entry of another room.
struct Door {
  std::vector<nav::Tile> tiles;
  /// The stem of the map that it names; empty for this same map.
  std::string room;
  /// In lower case; empty for that room's spawn.
  std::string entry;
  /// The path of that map as the door gives it, from this map's folder.
  std::string file;
};

struct Seat {
  nav::Tile tile;
  /// The step that whoever sits here looks along, such as {0, 1} for south.
  nav::Tile facing;
};

/// Talk inside stays inside.
struct QuietArea {
  std::string name;
  std::vector<nav::Tile> tiles;
};

/// A picture that the map names. Only these are ever served.
struct Image {
  /// Empty when the picture is missing, or is no picture. In a bundle, the name there.
  std::filesystem::path file;
  std::string media_type;
};

/// How many tiles each rule blocks. A tile may count under several.
struct BlockCounts {
  std::size_t property = 0;
  std::size_t layer = 0;
  std::size_t object = 0;
  std::size_t shape = 0;
  std::size_t empty = 0;
};

/// Factors by a tile's index, row by row. Only their changes are kept; before the first they are 1.
class FactorRuns {
 public:
  /// Indices must rise. Those passed over may get any factor.
  void set(std::size_t index, double factor) {
    if (factor == (factors_.empty() ? 1 : factors_.back())) return;
    starts_.push_back(index);
    factors_.push_back(factor);
  }

  [[nodiscard]] double at(std::size_t index) const {
    const auto begun = std::ranges::upper_bound(starts_, index) - starts_.begin();
    return begun == 0 ? 1 : *(factors_.begin() + begun - 1);
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<double> factors_;
};

struct Scene;

/// What a map file says, whatever its format. Tiles count from the grid's top left.
struct Map {
  Orientation orientation = Orientation::orthogonal;
  nav::Grid grid;
  /// Tiled's own coordinates of tile 0,0. Only an infinite map has others than 0,0.
  nav::Tile origin;
  /// The factors that blocked tiles would have if they were cleared.
  FactorRuns factors_under_walls;
  /// Only a Tiled map has rules.
  std::optional<BlockCounts> blocked_by;

  /// Walkable tiles; empty only when the map has none at all.
  std::vector<nav::Tile> spawn;
  /// What in the map put the spawn there, such as `the layer "start"`.
  std::string spawn_reason;
  /// Walkable tiles, by name in lower case.
  std::map<std::string, std::vector<nav::Tile>, std::less<>> entries;
  std::vector<Door> doors;
  std::vector<Seat> seats;
  std::vector<QuietArea> quiet_areas;

  /// The map's own properties, as text.
  std::map<std::string, std::string, std::less<>> properties;
  /// The art; null for a map without any.
  std::shared_ptr<const Scene> scene;
  /// Indexed as in the scene that clients get.
  std::vector<Image> images;
  /// Every file that was read or looked for: when one changes, the map has changed.
  std::vector<std::filesystem::path> sources;
  /// Each says what is odd, and what to do.
  std::vector<std::string> warnings;
};

}  // namespace plaza::maps
