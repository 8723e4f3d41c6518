#include "protocol/text.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "protocol/json_writer.hpp"
#include "protocol/types.hpp"

namespace plaza::protocol {
namespace {

std::u32string code_points(std::string_view utf8) {
  std::u32string points;
  for (const char each : utf8) {
    const auto byte = static_cast<unsigned char>(each);
    const int marker_bits = std::countl_one(byte);
    if (marker_bits == 1 && !points.empty()) {
      points.back() = points.back() << 6U | (byte & 0x3FU);
    } else {
      points.push_back(byte & (0x7FU >> marker_bits));
    }
  }
  return points;
}

bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029;
}

bool steers_direction(char32_t c) {
  return c == 0x061C || c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

bool is_blank(char32_t c) {
  constexpr std::u32string_view others = U"\u00A0\u00AD\u1680\u202F\u2800\u3000\u3164\uFEFF";
  return c <= U' ' || (c >= 0x2000 && c <= 0x200D) || (c >= 0x205F && c <= 0x2064) ||
         others.find(c) != std::u32string_view::npos;
}

Fault check_length(const std::u32string& text, std::size_t longest) {
  if (text.size() > longest) return fmt::format("may have at most {} characters", longest);
  return std::nullopt;
}

}  // namespace

Fault check_name(std::string_view name) {
  const auto points = code_points(name);
  if (std::ranges::all_of(points, is_blank)) return "must not be blank";
  if (std::ranges::any_of(points, is_control) || std::ranges::any_of(points, steers_direction)) {
    return "must not have control or direction-override characters";
  }
  return check_length(points, longest_name);
}

Fault check_slug(std::string_view slug) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-";
  if (slug.size() <= 32 && slug.find_first_not_of(allowed) == std::string_view::npos) return {};
  return "may have at most 32 characters, of a-z, 0-9 and -";
}

Fault check_text(std::string_view text) {
  const auto points = code_points(text);
  if (std::ranges::all_of(points, is_blank)) return "must not be blank";
  return check_length(points, longest_text);
}

Fault check_reason(std::string_view reason) {
  return check_length(code_points(reason), longest_reason);
}

Fault check_seconds(std::int64_t seconds) {
  constexpr std::int64_t century = std::int64_t{100} * 365 * 24 * 3600;
  if (seconds >= 1 && seconds <= century) return std::nullopt;
  return fmt::format("must be from 1 to {}, or left out for no end", century);
}

Fault check_sight(int tiles) {
  if (tiles >= 1) return std::nullopt;
  return "must be 1 or more, or left out to see everyone";
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest_quote = 120;
  std::string out;
  if (text.size() <= longest_quote) {
    write_json(out, text);
  } else {
    write_json(out, std::string{text.substr(0, longest_quote)} + "…");
  }
  return out;
}

}  // namespace plaza::protocol
