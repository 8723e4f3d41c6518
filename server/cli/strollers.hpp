#pragma once

#include <random>
#include <vector>

#include "host/host.hpp"

namespace plaza::cli {

/// The players of `plaza serve --bots`, who wander about the default room. They live in the
/// lobby, without sockets, so they use up no connections. Use it on the lobby's strand.
class Strollers {
 public:
  explicit Strollers(host::Host& host) : host_{host}, timer_{host.services().lobby} {}

  /// Lets so many join, or as many as the room takes. They walk until the host stops.
  [[nodiscard]] host::Async<> start(int count);

 private:
  void stroll();
  [[nodiscard]] nav::Tile somewhere(const host::Layout& layout);

  host::Host& host_;
  host::Timer timer_;
  std::vector<host::Caller> strollers_;
  std::mt19937 random_{std::random_device{}()};
};

}  // namespace plaza::cli
