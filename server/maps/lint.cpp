#include "maps/lint.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "maps/files.hpp"
#include "maps/read_error.hpp"
#include "maps/regions.hpp"
#include "maps/text.hpp"

namespace plaza::maps {
namespace {

std::string door_label(const Door& door) {
  const auto target = door.entry.empty() ? door.file : door.file + '#' + door.entry;
  return fmt::format("the door at {},{} to {}", door.tiles.front().x, door.tiles.front().y,
                     cited(target));
}

/// A room is known by its stem, so a door may name it in another folder or format than its file's.
tl::expected<Map, std::string> load_behind(const Door& door, const std::filesystem::path& folder,
                                           const LoadOptions& options) {
  std::vector<std::filesystem::path> candidates{folder / door.file};
  for (const auto* extension : {".tmj", ".tmx", ".json", ".map"}) {
    candidates.push_back(folder / (door.room + extension));
  }
  for (const auto& written : candidates) {
    const auto candidate = DiskFiles().find(written);
    std::error_code error;
    if (!std::filesystem::is_regular_file(candidate, error)) continue;
    auto map = load_map(candidate, options);
    if (map) return std::move(*map);
    if (!map.error().not_a_map) {
      return tl::unexpected(fmt::format("that map can't be loaded. {}", map.error().message));
    }
  }
  return tl::unexpected(fmt::format(
      "there is no map {} here. Serve one of that name with this map, or correct exitUrl.",
      cited(door.room)));
}

}  // namespace

std::vector<std::string> layout_warnings(const Map& map, const std::filesystem::path& file) {
  const Location location{&file};
  const auto sizes = region_sizes(map.grid);
  if (map.spawn.empty()) {
    return {location.describe(
        "no tile is walkable, so there is nowhere to spawn. Clear some, or turn off the rule that "
        "blocks them all.")};
  }

  std::vector<std::string> warnings;
  if (sizes.front() == 0 && map.blocked_by) {
    warnings.push_back(location.describe(
        R"(nothing blocks, so people can walk everywhere. Paint walls on a layer named )"
        R"("collision", or give their tiles the property "collides".)"));
  }

  std::set<std::size_t> entered;
  std::size_t reach = 0;
  for (const auto tile : map.spawn) {
    entered.insert(map.grid.region(tile));
    reach = std::max(reach, sizes[map.grid.region(tile)]);
  }
  const auto largest = *std::max_element(sizes.begin() + 1, sizes.end());
  if (reach * 2 <= largest || (reach == 1 && sizes.front() > 0)) {
    warnings.push_back(location.describe(fmt::format(
        "the spawn at {},{} is shut in: its region has {} of the map's tiles, and the largest has "
        "{}. Open a way out, or move the spawn.",
        map.spawn.front().x, map.spawn.front().y, reach, largest)));
  }

  for (const auto& [name, tiles] : map.entries) {
    for (const auto tile : tiles) entered.insert(map.grid.region(tile));
  }
  for (const auto& door : map.doors) {
    const auto reached = [&](nav::Tile tile) { return entered.contains(map.grid.region(tile)); };
    if (std::ranges::any_of(door.tiles, reached)) continue;
    warnings.push_back(location.describe(fmt::format(
        "{} can't be reached from the spawn or any entry. Unblock its tiles and the way to them.",
        door_label(door))));
  }
  return warnings;
}

std::vector<std::string> door_warnings(const Map& map, const std::filesystem::path& file,
                                       const LoadOptions& options) {
  using Entries = decltype(map.entries);
  const auto entries_of = [](Map other) { return std::move(other.entries); };
  std::map<std::string, tl::expected<Entries, std::string>> rooms{{"", map.entries}};
  std::vector<std::string> warnings;
  for (const auto& door : map.doors) {
    if (!rooms.contains(door.room)) {
      rooms.emplace(door.room, load_behind(door, file.parent_path(), options).map(entries_of));
    }
    const auto warn = [&](std::string_view why) {
      warnings.push_back(
          Location{&file}.describe(fmt::format("{} leads nowhere: {}", door_label(door), why)));
    };
    if (const auto& entries = rooms.at(door.room); !entries) {
      warn(entries.error());
    } else if (!door.entry.empty() && !entries->contains(door.entry)) {
      warn(fmt::format(R"(that map has no entry {}. Give it an area of that name and of class )"
                       R"("entry", or correct exitUrl.)",
                       cited(door.entry)));
    }
  }
  return warnings;
}

}  // namespace plaza::maps
