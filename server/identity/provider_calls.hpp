#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/result.hpp"
#include "http_client/fetch.hpp"
#include "runtime/async.hpp"

namespace plaza::identity {

/// Blocks. The simulation has one of its own.
using Fetch =
    std::function<tl::expected<http_client::Response, std::string>(const http_client::Request&)>;

/// Whether secrets and keys can go by this address: it is https, or stays on this machine.
[[nodiscard]] bool is_safe_address(std::string_view url);
/// Throws std::runtime_error unless the setting is empty or such an address.
void require_safe_address(std::string_view setting, const std::string& url);

/// Calls a sign-in provider on threads that do nothing else, within limits of time and size. Safe
/// from any thread.
class ProviderCalls {
 public:
  /// Calls that one address may cause at a time. There are some threads more.
  static constexpr unsigned most_for_an_address = 8;
  static constexpr std::chrono::seconds longest_wait{20};

  ProviderCalls(runtime::Runtime& runtime, Fetch fetch);
  /// Calls that haven't begun are given up.
  ~ProviderCalls() { stopping_ = true; }

  /// The object that is answered. The error is `unavailable` if the provider is down, and
  /// `bad_message` if it refuses. Its message is for the host's log.
  [[nodiscard]] Async<Result<nlohmann::json>> call(http_client::Request& request);

 private:
  const Fetch fetch_;
  std::atomic<bool> stopping_ = false;
  runtime::Worker worker_;
};

}  // namespace plaza::identity
