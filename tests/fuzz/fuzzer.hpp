#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace plaza::tests {

/// Each fuzzer defines this. It finds a fault by crashing, throwing or breaking a promise.
void fuzz(std::string_view input);

inline void promise(bool kept, const char* what) {
  if (kept) return;
  std::fprintf(stderr, "Broken promise: %s\n", what);
  std::abort();
}

}  // namespace plaza::tests

// libFuzzer calls this by name, and each program includes this file once.
// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  plaza::tests::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
