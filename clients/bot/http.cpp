#include "bot/http.hpp"

#include <charconv>
#include <vector>

#include <fmt/core.h>

#include "bot/stream.hpp"

namespace plaza::bot {

tl::expected<std::string, std::string> fetch(const Site& site, std::string_view path) {
  constexpr std::size_t largest_response = 256 << 20;
  Stream stream{site};
  // In HTTP/1.0 a body is never chunked, and ends with the connection.
  stream.write(fmt::format("GET {}{} HTTP/1.0\r\nHost: {}\r\n\r\n", site.url.path, path,
                           site.url.authority));
  std::string response;
  std::vector<char> buffer(64 << 10);
  while (!stream.ended() && response.size() < largest_response) {
    stream.wait_for_peer();
    stream.flush();
    response += stream.read(buffer);
  }

  const auto failed = [&](std::string_view cause) {
    return tl::unexpected{
        fmt::format("Can't get {}{}{}: {}.", site.url.authority, site.url.path, path, cause)};
  };
  const auto body = response.find(end_of_headers);
  if (body == std::string::npos) return failed(stream.failure());
  if (status_of(response) != 200) return failed(fmt::format("status {}", status_of(response)));
  return response.substr(body + end_of_headers.size());
}

int status_of(std::string_view response) {
  constexpr auto before = std::string_view{"HTTP/1.1 "}.size();
  int status = 0;
  if (response.starts_with("HTTP/1.") && response.size() > before) {
    std::from_chars(response.begin() + before, response.end(), status);
  }
  return status;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    encoded += std::isalnum(byte) != 0 ? std::string{c} : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace plaza::bot
