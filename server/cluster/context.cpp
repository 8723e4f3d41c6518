#include "cluster/context.hpp"

namespace plaza::cluster {
namespace {

/// Less than a client waits before it takes its socket for dead.
constexpr Millis longest_pursuit{5000};
constexpr Millis pursuit_pause{150};
/// From here to the node that has the person, to a less loaded one, and to the room's owner.
constexpr int most_hops = 3;

}  // namespace

std::vector<std::string> Context::export_keys(const std::vector<std::string>& hashes) const {
  std::vector<std::string> rooms;
  for (const auto& hash : hashes) {
    for (const auto& [id, room] : host.rooms().all()) {
      if (room->layout->password_hash == hash) rooms.push_back(id);
    }
  }
  std::ranges::sort(rooms);
  rooms.erase(std::unique(rooms.begin(), rooms.end()), rooms.end());
  return rooms;
}

std::vector<std::string> Context::import_keys(const std::vector<std::string>& rooms) const {
  std::vector<std::string> hashes;
  for (const auto& id : rooms) {
    const auto room = host.rooms().find(id);
    if (room && !room->layout->password_hash.empty()) hashes.push_back(room->layout->password_hash);
  }
  return hashes;
}

Async<Outcome<>> Context::pursue(Attempter attempt) const {
  const auto deadline = host::now() + longest_pursuit;
  auto node = mesh.self();
  for (int hops = 0; serving() && host::now() < deadline;) {
    auto result = co_await attempt(node, hops > 0);
    if (result.error) co_return tl::make_unexpected(std::move(*result.error));
    if (!result.again && result.elsewhere == NodeId::none) co_return Outcome<>{};
    node = result.elsewhere;
    if (result.again || ++hops > most_hops) {
      co_await host::pause(pursuit_pause);
      node = mesh.self();
      hops = 0;
    }
  }
  co_return refused(ErrorCode::unavailable, "The room can't be reached just now. Try again soon.");
}

}  // namespace plaza::cluster
