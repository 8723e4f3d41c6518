#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace plaza {

/// What clients know a person by. It is theirs for good, and nobody else ever gets it.
enum class PlayerId : std::int64_t { none = 0 };

/// Never used twice: a node that enters a cluster again gets a new one.
enum class NodeId : std::int64_t { none = 0 };

/// A client's socket. Its gateway is the node that the client is connected to.
struct SocketId {
  NodeId gateway{};
  std::int64_t number = 0;

  friend auto operator<=>(const SocketId&, const SocketId&) = default;
};

/// One room, and no earlier or later room of the same id.
struct RoomRef {
  /// Its id, folded: see fold(). Empty for no room.
  std::string key;
  /// Differs for each new upload of that id. 0 for a map file.
  std::int64_t incarnation = 0;

  friend bool operator==(const RoomRef&, const RoomRef&) = default;
};

template <class Id>
[[nodiscard]] constexpr std::int64_t number_of(Id id) {
  return static_cast<std::int64_t>(id);
}

}  // namespace plaza
