#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plaza {

/// For tokens and secrets. Without padding.
[[nodiscard]] std::string to_base64url(std::string_view bytes);
/// Takes only what to_base64url() gives, so that no token has two spellings.
[[nodiscard]] std::optional<std::string> from_base64url(std::string_view text);

/// For files and layers, not for secrets: its time depends on the data. With padding, on one line.
[[nodiscard]] std::string to_base64(std::string_view bytes);
/// Passes over spaces and line ends, and doesn't insist on padding.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace plaza
