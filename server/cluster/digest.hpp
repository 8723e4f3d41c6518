#pragma once

#include <string>
#include <string_view>

namespace plaza::cluster {

inline constexpr std::size_t digest_bytes = 32;

/// HMAC-SHA-256.
[[nodiscard]] std::string digest(std::string_view key, std::string_view bytes);

}  // namespace plaza::cluster
