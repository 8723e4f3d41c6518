#pragma once

#include "tests/support/trajectories.hpp"

namespace plaza::sim {

/// Watches one stay in a solid room. Events come late, so it judges only the time that the room is
/// known to have reached.
class Spacing {
 public:
  explicit Spacing(const protocol::Welcome& welcome) : from_{welcome.now}, known_{from_} {
    trajectories_.take(welcome, known_);
  }

  /// Names two who have come too near, if any have.
  [[nodiscard]] std::optional<std::string> take(const protocol::EventBody& event) {
    trajectories_.take(event, known_);
    if (const auto* walked = std::get_if<protocol::Walked>(&event))
      known_ = std::max(known_, walked->walk.start);
    if (const auto* entered = std::get_if<protocol::Entered>(&event))
      known_ = std::max(known_, entered->player.walk.start);
    std::string who;
    return trajectories_.closest(who, from_, known_) < 0.5 ? std::optional{who} : std::nullopt;
  }

 private:
  tests::Trajectories trajectories_;
  Time from_;
  Time known_;
};

}  // namespace plaza::sim
