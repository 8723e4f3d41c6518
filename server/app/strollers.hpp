#pragma once

#include <random>

#include "people/people.hpp"
#include "rooms/room_loader.hpp"

namespace plaza::app {

/// Players without a person or a socket, who walk about in the default room. Lives on the control
/// strand.
class Strollers {
 public:
  Strollers(const runtime::Strand& control, rooms::Catalogue& catalogue, rooms::RoomLoader& loader,
            people::People& people);

  [[nodiscard]] Async<Result<>> start(int count);
  void stop() { strolling_.stop(); }

 private:
  Async<> stroll();
  [[nodiscard]] nav::Tile somewhere();

  rooms::Catalogue& catalogue_;
  rooms::RoomLoader& loader_;
  people::People& people_;
  rooms::RoomPtr room_;
  std::vector<PlayerId> strollers_;
  std::mt19937 random_{std::random_device{}()};
  runtime::PeriodicTask strolling_;
};

}  // namespace plaza::app
