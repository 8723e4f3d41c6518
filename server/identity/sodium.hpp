#pragma once

// The parts of libsodium that this folder shares, on strings.

#include <optional>
#include <string>
#include <string_view>

namespace plaza::identity {

/// Call it before any function of libsodium. Safe from any thread.
void start_sodium();

[[nodiscard]] inline const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data());
}
[[nodiscard]] inline unsigned char* writable_bytes_of(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

}  // namespace plaza::identity
