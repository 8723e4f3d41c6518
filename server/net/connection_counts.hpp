#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <unordered_map>

namespace plaza::net {

/// Holds each address to its number of connections. Safe from any thread.
class ConnectionCounts {
 public:
  /// 0 is no limit.
  explicit ConnectionCounts(std::size_t most) : most_{most} {}

  /// Counts a connection, and says by how many the address is now over its limit.
  [[nodiscard]] std::size_t add(const std::string& address) {
    if (most_ == 0) return 0;
    const std::lock_guard lock{mutex_};
    return std::max(++counts_[address], most_) - most_;
  }

  void remove(const std::string& address) {
    if (most_ == 0) return;
    const std::lock_guard lock{mutex_};
    if (--counts_.at(address) == 0) counts_.erase(address);
  }

 private:
  const std::size_t most_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::size_t> counts_;
};

}  // namespace plaza::net
