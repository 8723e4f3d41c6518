#include "bot/site.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <fmt/core.h>
#include <netdb.h>
#include <openssl/ssl.h>

#include "bot/stream.hpp"

namespace plaza::bot {
namespace {

bool is_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), port);
  return error == std::errc{} && end == text.end() && port > 0;
}

std::shared_ptr<SSL_CTX> client_tls() {
  std::shared_ptr<SSL_CTX> context{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
  SSL_CTX_set_default_verify_paths(context.get());
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  SSL_CTX_set_mode(context.get(), SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
  return context;
}

}  // namespace

Url parse_url(std::string_view text) {
  const auto refusal = fmt::format("\"{}\" isn't an address like http://127.0.0.1:8080.", text);
  Url url;
  if (const auto end = text.find("://"); end != std::string_view::npos) {
    std::string scheme{text.substr(0, end)};
    for (char& c : scheme) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    url.secure = scheme == "https" || scheme == "wss";
    if (!url.secure && scheme != "http" && scheme != "ws") throw Unworkable{refusal};
    text.remove_prefix(end + 3);
  }
  text = text.substr(0, text.find_first_of("?#"));
  url.authority = text.substr(0, text.find('/'));
  url.path = text.substr(url.authority.size());
  if (!url.path.ends_with('/')) url.path += '/';
  if (url.path.ends_with("/ws/")) url.path.resize(url.path.size() - 3);

  const auto colon = url.authority.ends_with(']') ? std::string::npos : url.authority.rfind(':');
  url.host = url.authority.substr(0, colon);
  std::erase_if(url.host, [](char c) { return c == '[' || c == ']'; });
  url.port = url.secure ? "443" : "80";
  if (colon != std::string::npos) url.port = url.authority.substr(colon + 1);
  const bool blank = std::ranges::any_of(text, [](unsigned char c) { return c <= ' '; });
  if (url.host.empty() || !is_port(url.port) || blank) throw Unworkable{refusal};
  return url;
}

Site find_site(std::string_view url) {
  Site site{parse_url(url)};
  if (site.url.secure) site.tls = client_tls();

  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(site.url.host.c_str(), site.url.port.c_str(), &hints, &found)) {
    throw Unworkable{fmt::format("Can't find {}: {}.", site.url.host, gai_strerror(error))};
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses{found, freeaddrinfo};
  std::string failure;
  for (const auto* each = found; each != nullptr; each = each->ai_next) {
    std::memcpy(&site.address, each->ai_addr, each->ai_addrlen);
    site.address_size = each->ai_addrlen;
    Stream probe{site};
    if (probe.wait_until_connected()) return site;
    failure = probe.failure();
  }
  throw Unworkable{fmt::format("Can't connect to {}: {}.", site.url.authority, failure)};
}

}  // namespace plaza::bot
