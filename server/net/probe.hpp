#pragma once

#include <chrono>
#include <string>

#include <tl/expected.hpp>

namespace plaza::net {

/// A question to one's own server, whose certificate is therefore not checked.
struct Probe {
  /// As the server was told to listen, so 0.0.0.0 and :: mean this machine.
  std::string host;
  std::size_t port = 0;
  bool tls = false;
  std::string path;
  /// For each step: connecting, the handshake and the answer.
  std::chrono::seconds patience{3};
};

/// Blocks for the status of a GET, or says why there is none.
[[nodiscard]] tl::expected<int, std::string> status_of(const Probe& probe);

}  // namespace plaza::net
