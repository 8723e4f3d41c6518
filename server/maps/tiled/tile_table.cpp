#include "maps/tiled/tile_table.hpp"

#include <fmt/core.h>

#include "maps/text.hpp"

namespace plaza::maps::tiled {
namespace {

[[noreturn]] void refuse_missing(const GidTable::Missing& missing, std::string_view user) {
  missing.location.fail(fmt::format(
      "can't open the tileset {}{}: {}. Copy it there, or embed it in the map.",
      cited(missing.path), user.empty() ? "" : fmt::format(", which {} uses", user), missing.why));
}

}  // namespace

std::size_t TileTable::index_of(const TileRef& tile, const Location& location) {
  const auto [entry, is_new] = indices_.try_emplace(tile, tiles_.size());
  if (is_new) {
    budget_.spend(1, location);
    tiles_.push_back(tile);
  }
  return entry->second;
}

std::optional<TileRef> GidTable::find(std::uint32_t gid) const {
  const auto entry = tilesets_.lower_bound(gid);
  if (entry == tilesets_.end() || !entry->second) return std::nullopt;
  return TileRef{*entry->second, gid - entry->first};
}

Cell GidTable::look_up(std::uint32_t gid, TileTable& tile_table, const Location& location,
                       std::string_view user) const {
  if (const auto tile = find(gid)) return cell_of(tile_table.index_of(*tile, location));
  const auto entry = tilesets_.lower_bound(gid);
  if (entry != tilesets_.end()) refuse_missing(entry->second.error(), user);
  location.fail(fmt::format(
      "{} uses tile {}, whose tileset is missing. Add it to the map in Tiled.", user, gid));
}

void GidTable::require_all() const {
  for (const auto& [first_gid, tileset] : tilesets_) {
    if (!tileset) refuse_missing(tileset.error(), "");
  }
}

}  // namespace plaza::maps::tiled
