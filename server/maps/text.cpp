#include "maps/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <boost/locale/utf.hpp>

#include "core/text.hpp"

namespace plaza::maps {
namespace {

namespace utf = boost::locale::utf;

std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto high = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 0 : 1)]);
    const auto low = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 1 : 0)]);
    units[i] = static_cast<char16_t>(high << 8 | low);
  }
  std::string text;
  for (auto at = units.begin(); at != units.end();) {
    const auto point = utf::utf_traits<char16_t>::decode(at, units.end());
    utf::utf_traits<char>::encode(utf::is_valid_codepoint(point) ? point : 0xFFFD,
                                  std::back_inserter(text));
  }
  return text;
}

std::string from_latin1(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (const char byte : bytes) {
    utf::utf_traits<char>::encode(static_cast<unsigned char>(byte), std::back_inserter(text));
  }
  return text;
}

}  // namespace

std::string name_key(std::string_view name) {
  // No real name is longer, and fold() would be slow on a long run of combining marks.
  constexpr std::size_t longest_folded = 1024;
  return name.size() <= longest_folded ? fold(name) : ascii_lower(name);
}

bool same_name(std::string_view one, std::string_view other) {
  return name_key(one) == name_key(other);
}

bool contains_name(std::string_view name, std::string_view part) {
  return name_key(name).find(name_key(part)) != std::string::npos;
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const auto word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

std::optional<double> to_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string cited(std::string_view text) {
  constexpr std::size_t longest = 120;
  std::size_t length = std::min(text.size(), longest);
  while (length > 0 && length < text.size() && utf::utf_traits<char>::is_trail(text[length])) {
    --length;
  }
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return '"' + shown + (length < text.size() ? "…\"" : "\"");
}

std::string to_utf8(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(std::string_view(bytes).substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(std::string_view(bytes).substr(2), true);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (!is_utf8(bytes)) return from_latin1(bytes);
  return bytes;
}

std::optional<std::string_view> Lines::next() {
  while (!rest_.empty()) {
    const auto* end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(rest_.begin(), end);
    rest_.remove_prefix(line.size());
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    ++passed_;
    if (trimmed(line).empty()) continue;
    number_ = passed_;
    return line;
  }
  return std::nullopt;
}

}  // namespace plaza::maps
