#pragma once

// In a crowd, each player's memory has left the cache by the time that it is needed again. Asking
// for that of many at once lets the waits overlap.

#include <cstddef>
#include <cstdint>

namespace plaza {

/// The bytes needn't exist.
inline void prefetch_bytes(const void* start, std::size_t bytes) {
  constexpr std::size_t line = 64;
  const auto first = reinterpret_cast<std::uintptr_t>(start);
  for (auto address = first - first % line; address < first + bytes; address += line) {
    __builtin_prefetch(
        reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
  }
}

void prefetch_object(const auto& object) { prefetch_bytes(&object, sizeof object); }

}  // namespace plaza
