#pragma once

#include <array>
#include <mutex>
#include <string>
#include <unordered_map>

#include "host/rate.hpp"
#include "settings/settings.hpp"

namespace plaza::host {

/// Holds each network address to its limits. Safe from any thread.
class Addresses {
 public:
  enum class Act { join, guess, trace };

  explicit Addresses(const settings::Limits& limits);

  /// Counts a connection, and says by how many the address is now over its limit.
  [[nodiscard]] std::size_t connect(const std::string& address);
  void disconnect(const std::string& address);

  [[nodiscard]] bool may(Act act, const std::string& address);
  /// For an act that turned out not to count, such as a right guess.
  void forgive(Act act, const std::string& address);

  /// Forgets the addresses that are as good as new.
  void tidy();

 private:
  struct Usage {
    std::size_t connections = 0;
    std::array<Bucket, 3> buckets;
  };

  std::size_t most_connections_;
  std::array<Rate, 3> rates_;
  std::mutex mutex_;
  std::unordered_map<std::string, Usage> usage_;
};

[[nodiscard]] Rate guess_rate(const settings::Limits& limits);

}  // namespace plaza::host
