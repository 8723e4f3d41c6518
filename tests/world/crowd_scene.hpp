#pragma once

#include "tests/support/trajectories.hpp"
#include "tests/world/scene.hpp"

namespace plaza::world {

class CrowdScene : public Scene {
 public:
  explicit CrowdScene(const std::vector<std::string>& rows, Crowd crowd = Crowd::solid)
      : Scene{rows, {.crowd = crowd}} {}

  /// By what this player has been told, with all walks as they are now.
  [[nodiscard]] double closest(PlayerId observer) {
    tests::Trajectories trajectories;
    for (const auto& event : inboxes().at(observer)) trajectories.take(event.body, now());
    std::string where;
    return trajectories.closest(where);
  }

  [[nodiscard]] bool waits(PlayerId id) const {
    const auto path = walk(id).path;
    return std::ranges::adjacent_find(path, {}, &protocol::WalkPoint::tile) != path.end();
  }
};

}  // namespace plaza::world
