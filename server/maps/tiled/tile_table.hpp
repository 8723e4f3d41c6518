#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tl/expected.hpp>

#include "maps/limits.hpp"
#include "maps/tiled/tileset.hpp"

namespace plaza::maps::tiled {

struct TileRef {
  [[nodiscard]] const TileDefinition& definition() const { return tileset->definition(id); }
  friend auto operator<=>(const TileRef&, const TileRef&) = default;

  const Tileset* tileset = nullptr;
  std::uint32_t id = 0;
};

/// The distinct tiles that a map uses. A Cell holds an index into them, so that each rule is
/// worked out once for a tile, however often it is placed.
class TileTable {
 public:
  [[nodiscard]] std::size_t index_of(const TileRef& tile, const Location& location);
  [[nodiscard]] const std::vector<TileRef>& tiles() const { return tiles_; }
  [[nodiscard]] const TileRef& operator[](Cell cell) const { return tiles_[tile_of(cell)]; }

 private:
  std::vector<TileRef> tiles_;
  std::map<TileRef, std::size_t> indices_;
  Budget budget_{limits::distinct_tiles, "the map uses too many different tiles: the limit is {}."};
};

/// What the global tile ids of one file stand for. A template numbers its own.
class GidTable {
 public:
  /// A tileset, or the error to give for its absence.
  struct Missing {
    Location location;
    std::string path;
    std::string why;
  };
  using Entry = tl::expected<const Tileset*, Missing>;

  void add(std::uint32_t first_gid, Entry tileset) { tilesets_[first_gid] = std::move(tileset); }
  [[nodiscard]] std::optional<TileRef> find(std::uint32_t gid) const;

  /// Fails at `location`, naming the `user`, for a gid whose tileset is missing.
  [[nodiscard]] Cell cell(std::uint32_t gid, TileTable& tile_table, const Location& location,
                          std::string_view user) {
    const auto bare = gid & id_bits;
    if (bare == 0) return 0;
    auto& known = bare < common_gids ? common(bare) : rare_[bare];
    if (known == 0) known = look_up(bare, tile_table, location, user);
    return known | gid >> flips_shift;
  }

  /// Fails for a missing tileset that nothing used.
  void require_all() const;

 private:
  static constexpr std::uint32_t id_bits = 0x0FFF'FFFF;
  static constexpr int flips_shift = 29;
  static constexpr std::uint32_t common_gids = 1 << 16;

  Cell& common(std::uint32_t gid) {
    if (gid >= common_.size()) common_.resize(gid + 1);
    return common_[gid];
  }
  [[nodiscard]] Cell look_up(std::uint32_t gid, TileTable& tile_table, const Location& location,
                             std::string_view user) const;

  std::map<std::uint32_t, Entry, std::greater<>> tilesets_;
  std::vector<Cell> common_;
  std::unordered_map<std::uint32_t, Cell> rare_;
};

}  // namespace plaza::maps::tiled
