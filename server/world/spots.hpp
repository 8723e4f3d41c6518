#pragma once

#include <optional>
#include <span>

#include "protocol/requests.hpp"
#include "world/room_state.hpp"

namespace plaza::world {

/// Keeps players off one another's spot, the tile that they stand on or are heading for, and holds
/// places to their capacity.
class Spots {
 public:
  explicit Spots(const RoomState& state) : state_{state} { recount(); }

  void claim(Tile tile) { count(tile, 1); }
  void release(Tile tile) { count(tile, -1); }
  /// For another plan, or walks that have all moved.
  void recount();

  /// Whether it is the spot of anyone but this player.
  [[nodiscard]] bool taken(Tile tile, const Player& player) const;
  /// Whether it is in a place that has no room for this player.
  [[nodiscard]] bool is_full(Tile tile, const Player& player) const;
  /// All such tiles, for asking about many.
  [[nodiscard]] nav::TileSet full_tiles(const Player& player) const;

  /// The closest tile to `goal` that is no door, no seat, not full and nobody else's spot; among
  /// equally close ones, the nearest to the player. In a crowd too large to look through, `goal`.
  [[nodiscard]] Tile free_near(Tile goal, const Player& player) const;

  /// For one who isn't in the room yet: the first of these tiles that is free, or else one beside.
  [[nodiscard]] Tile first_free(std::span<const Tile> tiles, const Player& newcomer) const;

  /// Whether someone could be put there now: nobody stands on it, or steps onto or off it.
  [[nodiscard]] bool is_clear(Tile tile, PlayerId player) const;

  /// The same tile if it is clear, or else one of the nearest that are, whatever walls lie between.
  [[nodiscard]] Tile clear_tile_round(Tile tile, const Player& player) const;

  /// The best single step off a blocked tile, if there is any.
  [[nodiscard]] std::optional<Tile> way_off(Tile blocked, const Player& player) const;

 private:
  /// `own` is the spot of the player who asks.
  [[nodiscard]] bool taken(Tile tile, std::optional<Tile> own) const;
  [[nodiscard]] bool has_no_room(std::size_t limit, std::optional<Tile> own) const;
  [[nodiscard]] nav::TileSet full_tiles(std::optional<Tile> own) const;
  [[nodiscard]] Tile free_near(Tile goal, Tile from, std::optional<Tile> own,
                               const Player& player) const;
  void count(Tile tile, int more);

  const RoomState& state_;
  ByTile<int> claims_;
  /// The spots in each of the plan's limits.
  std::vector<int> occupants_;
};

}  // namespace plaza::world
