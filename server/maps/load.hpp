#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "maps/links.hpp"
#include "maps/map.hpp"

namespace plaza::maps {

/// Overrides of the rules for what blocks. They add to those in the map's own properties.
struct BlockRules {
  /// More tile properties that block when true.
  std::vector<std::string> properties;
  /// Tile properties that block whatever their value.
  std::vector<std::string> present_properties;
  std::vector<std::string> block_layers;
  std::vector<std::string> ignore_layers;
  /// Global tile ids that never block.
  std::vector<unsigned> walkable_tiles;
  bool void_blocks = true;
  bool shapes_block = true;

  friend bool operator==(const BlockRules&, const BlockRules&) = default;
};

struct LoadOptions {
  /// Characters of a Moving AI map that are walkable, with their factors.
  std::map<char, double> costs;
  BlockRules rules;

  friend bool operator==(const LoadOptions&, const LoadOptions&) = default;
};

struct LoadError {
  /// "file:line: cause. What to do."
  std::string message;
  /// The file is something else altogether, such as a tileset or a package.json.
  bool not_a_map = false;
  /// The files read or looked for so far: when one changes, another try is worthwhile.
  std::vector<std::filesystem::path> sources;
};

/// Reads a Moving AI or Tiled map, told apart by content, or a WorkAdventure .wam file.
[[nodiscard]] tl::expected<Map, LoadError> load_map(const std::filesystem::path& file,
                                                    const LoadOptions& options = {},
                                                    const Links& links = {});

/// Files by their relative names, with `/` between folders.
using Bundle = std::map<std::string, std::string, std::less<>>;

/// Reads the map `name` of a bundle. Whatever its paths say, nothing outside the bundle is read.
[[nodiscard]] tl::expected<Map, LoadError> load_map(const Bundle& bundle, const std::string& name,
                                                    const LoadOptions& options = {});

using OwnProperties = decltype(Map::properties);

struct Outline;

/// What can be known of a map in its world, for far less than loading it costs.
struct Skimmed {
  OwnProperties properties;
  /// The rooms that its doors name.
  std::vector<std::string> doors;
};

/// Nothing where the Outline is enough to see that load_map() would fail.
[[nodiscard]] std::optional<Skimmed> skim_map(const Outline& outline, const Links& links);
[[nodiscard]] std::optional<Skimmed> skim_map(const Bundle& bundle, const std::string& name);

/// The map in the one form that clients draw: protocol/schema/scene.schema.json.
[[nodiscard]] std::string scene_json(const Map& map);

}  // namespace plaza::maps
