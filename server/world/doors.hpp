#pragma once

#include "world/room_state.hpp"

namespace plaza::world {

/// A door opens for a player who chose to end a walk on it. Passing over one, arriving on one or
/// being pushed onto one leads nowhere.
class Doors {
 public:
  explicit Doors(RoomState& state) : state_{state} {}

  /// The player has a new walk, which does or doesn't end where they chose.
  void follow(const Player& player, bool chosen);
  /// Their Due::door has come.
  void arrive(const Player& player);

 private:
  RoomState& state_;
};

}  // namespace plaza::world
