#include "cluster/context.hpp"

namespace plaza::cluster {
namespace {

constexpr Millis longest_ping{1000};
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

Async<bool> Context::is_awake(NodeId node) const {
  if (node == mesh.self()) co_return true;
  bool awake = false;
  const std::vector nodes{node};
  const Mesh::Taker take = [&awake](std::string_view) { return awake = true; };
  const auto ping = pack(Ping{});
  co_await mesh.call_each(nodes, topic_of<Ping>(), ping, longest_ping, take);
  co_return awake;
}

Async<Outcome<>> Context::pursue(Attempter attempt, Millis patience) const {
  const auto deadline = host::now() + patience;
  while (serving() && host::now() < deadline) {
    auto node = mesh.self();
    for (int hops = 0; hops <= most_hops; ++hops) {
      const bool awake = co_await is_awake(node);
      if (!awake || !serving()) break;
      auto result = co_await attempt(node, hops > 0);
      if (result.error) co_return tl::make_unexpected(std::move(*result.error));
      if (result.again) break;
      if (result.elsewhere == NodeId::none) co_return Outcome<>{};
      node = result.elsewhere;
    }
    co_await host::pause(pursuit_pause);
  }
  co_return refused(ErrorCode::unavailable, "The room can't be reached just now. Try again soon.");
}

}  // namespace plaza::cluster
