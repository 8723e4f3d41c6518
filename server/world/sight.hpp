#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "world/cell_grid.hpp"
#include "world/room_state.hpp"

namespace plaza::world {

/// Decides who is told of whom, for players who asked to see less.
///
/// The room is cut into square cells, and such a watcher sees the cells within some reach of its
/// own. Since a walk says when it enters the next cell, that moment is a deadline and nothing is
/// polled. A room without watchers keeps no cells.
class Sight {
 public:
  explicit Sight(RoomState& state) : state_{state} {}

  /// Adds a player, or changes how far they ask to see. Tells nobody.
  void add(const Player& player, std::optional<int> tiles);
  void remove(const Player& player);
  /// Starts over for another map or speed. Tells nobody.
  void rebuild();

  /// The player has a new walk, or their Due::cell has come. Tells those who gain or lose sight
  /// of them, and tells them likewise.
  void follow(const Player& player);

  /// Those who see this player, who is one of them.
  [[nodiscard]] Audience audience(const Player& player) const;
  /// Those whom this player sees.
  [[nodiscard]] std::vector<const Player*> seen_by(const Player& player) const;
  /// What the player asked for, unless they see everyone anyway.
  [[nodiscard]] std::optional<int> limit(const Player& player) const;

 private:
  using Occupant = CellGrid::Occupant;
  struct Asked {
    int tiles = 0;
    /// It changes only with a welcome, which tells the client whether it sees everyone.
    int reach = 0;
  };
  struct Place {
    Tile cell;
    int reach = 0;
  };

  [[nodiscard]] int cell_side() const;
  [[nodiscard]] int reach_for(int asked_tiles) const;
  [[nodiscard]] int reach_of(PlayerId player) const;
  void lay_out_cells();
  [[nodiscard]] Tile cell_of(Tile tile) const;
  /// Calls visit(occupant, its cell) for all within `reach` of a box of cells, but for those
  /// in `hole`.
  void around(Box cells, int reach, const auto& visit, Box hole = {{0, 0}, {-1, -1}}) const;

  void insert(const Player& player);
  void erase(const Player& player);
  void cross(const Player& player, Place& place, Tile cell);
  void schedule(const Player& player, Tile cell);

  RoomState& state_;
  std::unordered_map<PlayerId, Asked> asked_;
  boost::unordered_flat_map<PlayerId, Place> places_;
  /// Empty while there is no watcher.
  CellGrid cells_;
  int side_ = 0;
  /// Bounds on the reach of every watcher.
  int shortest_reach_ = 0;
  int longest_reach_ = 0;
  std::size_t watchers_ = 0;
};

}  // namespace plaza::world
