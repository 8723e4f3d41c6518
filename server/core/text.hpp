#pragma once

// Text is UTF-8. Nothing here depends on the locale.

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace plaza {

/// Lowers A to Z only: for a protocol's words, such as header names. For people's, use fold().
[[nodiscard]] std::string ascii_lower(std::string_view text);

/// Overlong forms and surrogates aren't.
[[nodiscard]] bool is_utf8(std::string_view text);

/// Each byte that is no part of a valid sequence becomes U+FFFD.
[[nodiscard]] std::u32string code_points(std::string_view text);
[[nodiscard]] std::string utf8_of(std::u32string_view points);

// The next three take time quadratic in the length of a run of combining marks, so limit the length
// of untrusted text first.

/// Unicode's composed form. Text that isn't UTF-8 is returned as it is.
[[nodiscard]] std::string nfc(std::string_view text);
/// Unicode's decomposed form. Text that isn't UTF-8 is returned as it is.
[[nodiscard]] std::string nfd(std::string_view text);
/// Case-folded and composed, so names that differ only in letter case or in how their accents are
/// encoded fold to the same. Text that isn't UTF-8 gets ascii_lower().
[[nodiscard]] std::string fold(std::string_view text);

/// For finding text however it is dressed up: case-folded, with variants such as full-width letters
/// as their plain forms, and without accents or invisible characters.
[[nodiscard]] std::u32string bare_letters(std::string_view text);

/// Without the ASCII spaces, tabs and line ends around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Nothing unless all of the text is that number.
template <class Number>
[[nodiscard]] std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// In quotes and escaped. Bytes that aren't UTF-8, as a file's name may have, become U+FFFD.
void append_json_string(std::string& out, std::string_view text);
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace plaza
