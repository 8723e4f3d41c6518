#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

#include <nlohmann/json.hpp>
#include <utf8proc.h>

namespace plaza {
namespace {

constexpr utf8proc_int32_t no_code_point = -1;

const utf8proc_uint8_t* units_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(std::string_view text) {
  // With no early exit, this loop compiles to vector instructions.
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

/// Takes one valid sequence off the front, or else one byte.
utf8proc_int32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t point = no_code_point;
  const auto length = utf8proc_iterate(units_of(text), std::ssize(text), &point);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  return point;
}

std::string normalised(std::string_view text, int options) {
  if (is_ascii(text) || !is_utf8(text)) return std::string{text};
  utf8proc_uint8_t* units = nullptr;
  const auto length = utf8proc_map(units_of(text), std::ssize(text), &units,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{units, &std::free};
  if (length < 0) throw std::bad_alloc{};
  return {reinterpret_cast<const char*>(units), static_cast<std::size_t>(length)};
}

/// The vowel signs of Indic and Southeast Asian scripts are marks too, but make other words.
bool is_accent(char32_t c) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  const bool is_vowel_sign = (c >= 0x0900 && c < 0x1AB0) || (c >= 0x3099 && c <= 0x309A);
  return (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME) && !is_vowel_sign;
}

bool is_invisible(char32_t c) {
  const auto& properties = *utf8proc_get_property(static_cast<utf8proc_int32_t>(c));
  const bool is_space = c >= U'\t' && c <= U'\r';
  return properties.ignorable != 0 || properties.category == UTF8PROC_CATEGORY_CF ||
         (properties.category == UTF8PROC_CATEGORY_CC && !is_space);
}

/// Unicode doesn't take these apart.
char32_t without_stroke(char32_t c) {
  constexpr std::u32string_view stroked = U"łøđħıŧ";
  constexpr std::u32string_view plain = U"lodhit";
  const auto index = stroked.find(c);
  return index == std::u32string_view::npos ? c : plain[index];
}

}  // namespace

std::string ascii_lower(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool is_utf8(std::string_view text) {
  // Most of a large file is ASCII, which is checked many bytes at a time.
  constexpr std::size_t block = 256;
  while (!text.empty()) {
    const auto left_after = text.size() - std::min(text.size(), block);
    if (is_ascii(text.substr(0, block))) text.remove_prefix(text.size() - left_after);
    while (text.size() > left_after) {
      if (take_code_point(text) == no_code_point) return false;
    }
  }
  return true;
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    const auto point = take_code_point(text);
    points += point == no_code_point ? U'\uFFFD' : static_cast<char32_t>(point);
  }
  return points;
}

std::string utf8_of(std::u32string_view points) {
  std::string text;
  for (const char32_t point : points) {
    std::array<utf8proc_uint8_t, 4> units{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), units.data());
    text.append(units.begin(), units.begin() + length);
  }
  return text;
}

std::string nfc(std::string_view text) { return normalised(text, UTF8PROC_COMPOSE); }

std::string nfd(std::string_view text) { return normalised(text, UTF8PROC_DECOMPOSE); }

std::string fold(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return ascii_lower(text);
  return normalised(ascii_lower(text), UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
}

std::u32string bare_letters(std::string_view text) {
  constexpr auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  std::u32string letters;
  // One character at a time, since putting marks in order would take quadratic time.
  for (const char32_t point : code_points(text)) {
    std::array<utf8proc_int32_t, 32> parts{};
    const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(point), parts.data(),
                                               std::ssize(parts), options, nullptr);
    for (const auto part : std::span{parts}.first(std::max<std::ptrdiff_t>(count, 0))) {
      const auto c = static_cast<char32_t>(part);
      if (!is_accent(c) && !is_invisible(c)) letters += without_stroke(c);
    }
  }
  return letters;
}

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

void append_json_string(std::string& out, std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, plain)) {
    out.append(1, '"').append(text).append(1, '"');
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

}  // namespace plaza
