#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "runtime/async_mutex.hpp"

namespace plaza::net {

/// How much of one kind, such as connections, each address has. Safe from any thread.
class ConnectionCounts {
 public:
  /// Counts it for as long as the guard lives. The amount is never 0.
  [[nodiscard]] runtime::Guard add(const std::string& address, std::size_t amount = 1) {
    const std::lock_guard lock{mutex_};
    auto* entry = &*counts_.try_emplace(address).first;
    entry->second += amount;
    return runtime::Guard{[this, entry, amount] {
      const std::lock_guard again{mutex_};
      entry->second -= amount;
      if (entry->second == 0) counts_.erase(counts_.find(entry->first));
    }};
  }

  [[nodiscard]] std::size_t of(const std::string& address) {
    const std::lock_guard lock{mutex_};
    const auto found = counts_.find(address);
    return found == counts_.end() ? 0 : found->second;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, std::size_t> counts_;
};

}  // namespace plaza::net
