#include "world/arrivals.hpp"

namespace plaza::world {

void Arrivals::follow(Player& player, const NewWalk& next) {
  // A detour keeps the purpose of the walk that it mends.
  if (next.place) player.will_use = *next.place;
  if (next.chosen && state_.plan->doors.contains(player.walk.goal())) {
    state_.timers.set(player.id, Due::arrival, std::max(player.walk.end(), player.doors_open_at));
  } else if (next.chosen && !player.will_use.empty()) {
    state_.timers.set(player.id, Due::arrival, player.walk.end());
  } else {
    state_.timers.clear(player.id, Due::arrival);
  }
}

void Arrivals::arrive(Player& player) {
  // Either may have been taken away meanwhile.
  const auto& plan = *state_.plan;
  const auto* place = plan.places.find(std::exchange(player.will_use, {}));
  if (place != nullptr && plan.places.is_open_to(*place, player.clearance())) {
    state_.tell({.also = {player.id}, .to_back_ends = true}, protocol::Used{player.id, place->id});
  }
  const auto door = plan.doors.find(player.walk.goal());
  if (door != plan.doors.end() && !player.is_character)
    state_.effects.doors.push_back({player.id, *door->second});
}

}  // namespace plaza::world
