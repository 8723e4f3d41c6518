#include "net/trust.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <arpa/inet.h>

#include "core/text.hpp"
#include "protocol/text.hpp"

namespace plaza::net {
namespace {

constexpr int ip_bits = 128;
constexpr Ip mapped_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
constexpr int mapped_bytes = 12;

Ip first_bits(Ip ip, int bits) {
  for (auto& byte : ip) {
    byte &= static_cast<unsigned char>(0xFF00U >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return ip;
}

std::string without_default_port(std::string site) {
  for (const std::string_view port : {":80", ":443"}) {
    if (site.ends_with(port)) site.resize(site.size() - port.size());
  }
  return site;
}

std::string checked_origin(std::string_view given) {
  auto origin = ascii_lower(given);
  if (origin.ends_with('/')) origin.pop_back();
  const auto scheme_end = origin.find("://");
  const bool is_site = scheme_end != std::string::npos && scheme_end + 3 < origin.size() &&
                       origin.find_first_of("/*", scheme_end + 3) == std::string::npos &&
                       origin.find_first_of(" \t\r\n;,'\"") == std::string::npos;
  if (is_site || origin == "*" || origin == "null") return without_default_port(origin);
  throw std::runtime_error{"listen.origins: " + protocol::quote(given) +
                           " must be a scheme and a host, such as https://example.org, or *."};
}

/// Some proxies add the visitor's port.
std::string_view without_port(std::string_view hop) {
  if (hop.starts_with('[')) return hop.substr(1, hop.find(']') - 1);
  return std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop;
}

}  // namespace

std::optional<Ip> parse_ip(std::string_view text) {
  const std::string terminated{text.substr(0, text.find('%'))};
  auto ip = mapped_prefix;
  if (inet_pton(AF_INET, terminated.c_str(), &ip[mapped_bytes]) == 1) return ip;
  if (inet_pton(AF_INET6, terminated.c_str(), ip.data()) == 1) return ip;
  return std::nullopt;
}

std::string address_of(const Ip& ip) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (first_bits(ip, mapped_bytes * 8) == mapped_prefix) {
    return inet_ntop(AF_INET, &ip[mapped_bytes], text.data(), text.size());
  }
  return inet_ntop(AF_INET6, first_bits(ip, 64).data(), text.data(), text.size()) +
         std::string{"/64"};
}

Trust::Trust(const std::vector<std::string>& origins, const std::vector<std::string>& proxies) {
  for (const auto& origin : origins) origins_.push_back(checked_origin(origin));
  for (const std::string_view proxy : proxies) {
    const auto slash = std::min(proxy.find('/'), proxy.size());
    const auto ip = parse_ip(proxy.substr(0, slash));
    const int most_bits = proxy.find(':') == std::string_view::npos ? 32 : ip_bits;
    int bits = most_bits;
    bool whole = true;
    if (slash < proxy.size()) {
      const auto* end = proxy.data() + proxy.size();
      const auto read = std::from_chars(proxy.data() + slash + 1, end, bits);
      whole = read.ec == std::errc{} && read.ptr == end;
    }
    if (!ip || !whole || bits < 0 || bits > most_bits) {
      throw std::runtime_error{"listen.proxies: " + protocol::quote(proxy) +
                               " must be an address or a network, such as 10.0.0.0/8."};
    }
    bits += ip_bits - most_bits;
    proxies_.push_back({first_bits(*ip, bits), bits});
  }
}

bool Trust::is_proxy(const Ip& peer) const {
  return std::ranges::any_of(proxies_, [&](const Network& network) {
    return first_bits(peer, network.bits) == network.ip;
  });
}

Ip Trust::visitor(const Request& request, const Ip& peer) const {
  auto ip = peer;
  for (auto hops = list_items(request.header("x-forwarded-for")); is_proxy(ip) && !hops.empty();
       hops.pop_back()) {
    const auto hop = parse_ip(without_port(hops.back()));
    if (!hop) break;
    ip = *hop;
  }
  return ip;
}

bool Trust::allows_origin(const Request& request, const Ip& peer) const {
  if (!request.headers.contains("origin")) return true;
  const auto origin = without_default_port(ascii_lower(request.header("origin")));
  if (std::ranges::count(origins_, origin) + std::ranges::count(origins_, "*") > 0) return true;

  const auto is_own = [&](std::string_view host) {
    return !host.empty() && origin.ends_with("://" + without_default_port(ascii_lower(host)));
  };
  return is_own(request.header("host")) ||
         (is_proxy(peer) && is_own(request.header("x-forwarded-host")));
}

std::string Trust::frame_ancestors() const {
  std::string sources = "'self'";
  for (const auto& origin : origins_) {
    if (origin != "null") sources += ' ' + origin;
  }
  return sources;
}

}  // namespace plaza::net
