#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plaza::maps {

[[nodiscard]] std::string to_base64(std::string_view bytes);

/// Passes over spaces and line ends, and doesn't insist on padding.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace plaza::maps
