#include "cluster/membership/member.hpp"

#include <charconv>
#include <stdexcept>

#include "protocol/text.hpp"

namespace plaza::cluster {

Address advertised(std::string_view setting, Address listening) {
  if (setting.empty()) return listening;
  auto host = setting;
  const auto colon = host.rfind(':');
  bool valid = true;
  // An IPv6 address has a port only after its brackets.
  if (colon != std::string_view::npos && (host.find(':') == colon || host[colon - 1] == ']')) {
    const auto* end = host.data() + host.size();
    const auto read = std::from_chars(host.data() + colon + 1, end, listening.port);
    valid = read.ec == std::errc{} && read.ptr == end && listening.port - 1 < 65535;
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!valid || host.empty() || host.find_first_of("/ []") != std::string_view::npos) {
    throw std::runtime_error{"cluster.advertise: " + protocol::quote(setting) +
                             " must be HOST or HOST:PORT, such as 10.0.0.5:8080."};
  }
  listening.host = host;
  return listening;
}

}  // namespace plaza::cluster
