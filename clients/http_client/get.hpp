#pragma once

#include <chrono>
#include <string>

#include <tl/expected.hpp>

namespace plaza::http_client {

struct Request {
  /// With http or https.
  std::string url;
  /// The name or IP address to connect to, in place of the URL's host.
  std::string address;
  /// Against the system's authorities, or those in the file that SSL_CERT_FILE names.
  bool verify_certificate = true;
  /// For the whole exchange.
  std::chrono::seconds timeout{60};
};

struct Response {
  long status = 0;
  std::string body;
};

/// Blocks for a response of up to 256 MiB, or says why there is none, in words that can follow a
/// colon. Uses no proxy and follows no redirect.
[[nodiscard]] tl::expected<Response, std::string> get(const Request& request);

}  // namespace plaza::http_client
