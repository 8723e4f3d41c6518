#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "runtime/async_mutex.hpp"

namespace plaza::net {

/// How many connections of one kind each address has. Safe from any thread.
class ConnectionCounts {
 public:
  /// Counts one, for as long as the guard lives.
  [[nodiscard]] runtime::Guard add(const std::string& address) {
    const std::lock_guard lock{mutex_};
    auto* entry = &*counts_.try_emplace(address).first;
    ++entry->second;
    return runtime::Guard{[this, entry] {
      const std::lock_guard again{mutex_};
      if (--entry->second == 0) counts_.erase(counts_.find(entry->first));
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
