#pragma once

#include <string>
#include <string_view>

#include <tl/expected.hpp>

#include "bot/site.hpp"

namespace plaza::bot {

/// Gets the body at a path relative to the page, or says why not. Blocks.
[[nodiscard]] tl::expected<std::string, std::string> fetch(const Site& site, std::string_view path);

/// The status of a response that begins with this text; 0 if it isn't HTTP.
[[nodiscard]] int status_of(std::string_view response);

[[nodiscard]] std::string percent_encoded(std::string_view text);

inline constexpr std::string_view end_of_headers = "\r\n\r\n";

}  // namespace plaza::bot
