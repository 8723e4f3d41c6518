#pragma once

#include <string>
#include <string_view>

#include "core/ids.hpp"

namespace plaza::cluster {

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

/// `listening`, but for what cluster.advertise says. Throws std::runtime_error.
[[nodiscard]] Address advertised(std::string_view setting, Address listening);

}  // namespace plaza::cluster
