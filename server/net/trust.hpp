#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "net/http.hpp"

namespace plaza::net {

/// IPv6, or IPv4 mapped into it.
using Ip = std::array<unsigned char, 16>;

[[nodiscard]] std::optional<Ip> parse_ip(std::string_view text);
/// What limits and bans go by: an IPv4 address, or the /64 that one IPv6 household gets.
[[nodiscard]] std::string address_of(const Ip& ip);

/// Which proxies and which other sites are believed.
class Trust {
 public:
  /// Throws std::runtime_error for an entry that is no origin, or no address.
  Trust(const std::vector<std::string>& origins, const std::vector<std::string>& proxies);

  [[nodiscard]] bool is_proxy(const Ip& peer) const;
  /// The last address on a request's way here that isn't one of our proxies.
  [[nodiscard]] Ip visitor(const Request& request, const Ip& peer) const;

  /// Programs send no origin, and are let in. A browser's must be our own or listed.
  [[nodiscard]] bool allows_origin(const Request& request, const Ip& peer) const;
  /// As a content security policy lists them.
  [[nodiscard]] std::string frame_ancestors() const;

 private:
  struct Network {
    Ip ip;
    int bits;
  };

  std::vector<std::string> origins_;
  std::vector<Network> proxies_;
};

}  // namespace plaza::net
