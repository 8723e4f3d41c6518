#include "world/doors.hpp"

namespace plaza::world {

void Doors::follow(const Player& player, bool chosen) {
  if (chosen && stage_.plan->doors.contains(player.walk.goal())) {
    stage_.agenda.set(player.id, Due::door, player.walk.end());
  } else {
    stage_.agenda.clear(player.id, Due::door);
  }
}

void Doors::arrive(const Player& player) {
  // A new map may have taken the door away meanwhile.
  const auto door = stage_.plan->doors.find(player.walk.goal());
  if (door != stage_.plan->doors.end()) stage_.effects.doors.push_back({player.id, door->second});
}

}  // namespace plaza::world
