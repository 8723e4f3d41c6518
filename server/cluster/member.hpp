#pragma once

#include <cstdint>
#include <string>

namespace plaza::cluster {

/// Never used twice: a node that joins again gets a new one.
enum class NodeId : std::int64_t { none = 0 };

/// Where other nodes reach a node.
struct Address {
  std::string host;
  unsigned port = 0;
  bool tls = false;
};

struct Member {
  NodeId id{};
  Address address;
  std::size_t players = 0;
};

[[nodiscard]] constexpr std::int64_t number_of(NodeId id) { return static_cast<std::int64_t>(id); }

}  // namespace plaza::cluster
