#include "net/trust.hpp"

#include <algorithm>
#include <stdexcept>

#include <boost/asio/ip/network_v4.hpp>

#include "core/text.hpp"
#include "net/http.hpp"

namespace plaza::net {
namespace {

namespace ip = boost::asio::ip;

ip::address_v6 mapped(const Ip& address) {
  return address.is_v6() ? address.to_v6() : make_address_v6(ip::v4_mapped, address.to_v4());
}

ip::network_v6 checked_network(const std::string& given, const std::string& setting = {}) {
  const bool is_v6 = given.find(':') != std::string::npos;
  const auto text = given.find('/') != std::string::npos ? given : given + (is_v6 ? "/128" : "/32");
  try {
    if (is_v6) return ip::make_network_v6(text).canonical();
    const auto network = ip::make_network_v4(text).canonical();
    return {mapped(network.address()), static_cast<unsigned short>(96 + network.prefix_length())};
  } catch (const std::exception&) {
    throw std::runtime_error{setting + ": " + json_string(given) +
                             " must be an address or a network, such as 10.0.0.0/8."};
  }
}

bool is_within(const Ip& address, const std::vector<ip::network_v6>& networks) {
  return std::ranges::any_of(networks, [&](const ip::network_v6& network) {
    return ip::network_v6{mapped(address), network.prefix_length()}.canonical().address() ==
           network.address();
  });
}

bool is_private(const Ip& address) {
  static const std::vector networks{
      checked_network("127.0.0.0/8"),   checked_network("10.0.0.0/8"),
      checked_network("172.16.0.0/12"), checked_network("192.168.0.0/16"),
      checked_network("100.64.0.0/10"), checked_network("::1"),
      checked_network("fc00::/7")};
  return is_within(address, networks);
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
  throw std::runtime_error{"listen.origins: " + json_string(given) +
                           " must be a scheme and a host, such as https://example.org, or *."};
}

/// Some proxies add the visitor's port.
std::string_view without_port(std::string_view hop) {
  if (hop.starts_with('[')) return hop.substr(1, hop.find(']') - 1);
  return std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop;
}

}  // namespace

Ip unmapped(const Ip& ip) {
  if (ip.is_v4() || !ip.to_v6().is_v4_mapped()) return ip;
  return make_address_v4(ip::v4_mapped, ip.to_v6());
}

std::string address_of(const Ip& ip) {
  if (ip.is_v4()) return ip.to_string();
  return ip::network_v6{ip::address_v6{ip.to_v6().to_bytes()}, 64}.canonical().to_string();
}

Trust::Trust(const std::vector<std::string>& origins, const std::vector<std::string>& proxies,
             const std::vector<std::string>& monitors)
    : monitors_{checked_network("127.0.0.0/8"), checked_network("::1")} {
  for (const auto& origin : origins) origins_.push_back(checked_origin(origin));
  for (const auto& proxy : proxies) proxies_.push_back(checked_network(proxy, "listen.proxies"));
  for (const auto& each : monitors) monitors_.push_back(checked_network(each, "metrics.networks"));
}

bool Trust::is_proxy(const Ip& peer) const { return is_within(peer, proxies_); }

ClientAddress Trust::visitor(const HttpRequest& request, const Ip& peer) const {
  auto address = peer;
  auto hops = list_items(request.header("x-forwarded-for"));
  for (; is_proxy(address) && !hops.empty(); hops.pop_back()) {
    boost::system::error_code error;
    const auto hop = ip::make_address(without_port(hops.back()), error);
    if (error) break;
    address = unmapped(hop);
  }
  // Anyone can send these headers, so they are a sign of a proxy only from the host's own network,
  // and not behind a proxy that is listed.
  const bool forwarded = !hops.empty() || request.headers.contains("forwarded") ||
                         request.headers.contains("x-real-ip");
  return {address_of(address),
          address == peer && (is_proxy(peer) || (forwarded && is_private(peer)))};
}

bool Trust::allows_origin(const HttpRequest& request, const Ip& peer) const {
  if (!request.headers.contains("origin")) return true;
  const auto origin = without_default_port(ascii_lower(request.header("origin")));
  return std::ranges::count(origins_, origin) + std::ranges::count(origins_, "*") > 0 ||
         has_own_origin(request, peer);
}

bool Trust::is_from_own_page(const HttpRequest& request, const Ip& peer) const {
  // A sibling domain, or another port, gets a same-site cookie sent too.
  const auto site = request.header("sec-fetch-site");
  return (site.empty() || site == "same-origin" || site == "none") &&
         (!request.headers.contains("origin") || has_own_origin(request, peer));
}

bool Trust::is_from_monitor(const HttpRequest& request, const Ip& peer) const {
  const auto shows_proxy = [](const auto& header) {
    const auto& name = header.first;
    return name.starts_with("x-forwarded-") || name == "forwarded" || name == "x-real-ip" ||
           name == "via";
  };
  return is_within(peer, monitors_) && std::ranges::none_of(request.headers, shows_proxy);
}

bool Trust::has_own_origin(const HttpRequest& request, const Ip& peer) const {
  const auto origin = without_default_port(ascii_lower(request.header("origin")));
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
