#include "world/doors.hpp"

namespace plaza::world {

void Doors::follow(const Player& player, bool chosen) {
  if (chosen && state_.plan->doors.contains(player.walk.goal())) {
    state_.timers.set(player.id, Due::door, player.walk.end());
  } else {
    state_.timers.clear(player.id, Due::door);
  }
}

void Doors::arrive(const Player& player) {
  // A new map may have taken the door away meanwhile.
  const auto door = state_.plan->doors.find(player.walk.goal());
  if (door != state_.plan->doors.end()) state_.effects.doors.push_back({player.id, door->second});
}

}  // namespace plaza::world
