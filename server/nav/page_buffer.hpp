#pragma once

#include <cstddef>
#include <memory>

namespace plaza::nav {

/// Asks for a cache line that will soon be read.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  // Without this, GCC finds that a function that only prefetches does nothing, and drops its calls.
  asm volatile("");
#endif
}

/// Zeroed memory that starts on a cache line. The system hands it over as it is first touched, in
/// huge pages where it can: a search leaps from row to row, and would miss the TLB at each leap.
class PageBuffer {
 public:
  static constexpr std::size_t cache_line = 64;

  PageBuffer() = default;
  explicit PageBuffer(std::size_t bytes);

  template <class Element>
  [[nodiscard]] Element* as() const {
    return static_cast<Element*>(start_);
  }

 private:
  struct Free {
    void operator()(void* block) const;
  };

  std::unique_ptr<void, Free> block_;
  void* start_ = nullptr;
};

}  // namespace plaza::nav
