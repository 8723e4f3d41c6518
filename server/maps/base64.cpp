#include "maps/base64.hpp"

#include <array>
#include <cstdint>

#include "maps/text.hpp"

namespace plaza::maps {
namespace {

constexpr std::string_view alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t no_digit = 64;
constexpr auto digit_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(no_digit);
  for (std::uint8_t value = 0; value < no_digit; ++value) {
    values[static_cast<unsigned char>(alphabet[value])] = value;
  }
  return values;
}();

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (held += 8; held >= 6; held -= 6) *out++ = alphabet[bits >> (held - 6) & 63];
  }
  if (held > 0) *out = alphabet[bits << (6 - held) & 63];
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  while (text.ends_with('=') || (!text.empty() && is_space(text.back()))) text.remove_suffix(1);
  std::string bytes(text.size() / 4 * 3 + 2, '\0');
  char* out = bytes.data();
  std::uint32_t bits = 0;
  int held = 0;
  for (const char letter : text) {
    const auto digit = digit_values[static_cast<unsigned char>(letter)];
    if (digit == no_digit) {
      if (is_space(letter)) continue;
      return std::nullopt;
    }
    bits = bits << 6 | digit;
    held += 6;
    if (held >= 8) {
      held -= 8;
      *out++ = static_cast<char>(bits >> held);
    }
  }
  bytes.resize(static_cast<std::size_t>(out - bytes.data()));
  return bytes;
}

}  // namespace plaza::maps
