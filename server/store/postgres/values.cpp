#include "store/postgres/values.hpp"

#include <bit>
#include <charconv>

#include "core/text.hpp"

namespace plaza::store::postgres {
namespace {

constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;
constexpr Oid double_type = 701;
constexpr unsigned char escape = 1;

std::string big_endian(std::uint64_t number) {
  std::string bytes;
  for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

/// Of the character that the text starts with; 0 if that must be escaped.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead > escape ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  return is_utf8(text.substr(0, length)) ? length : 0;
}

std::string escaped(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string stored;
  while (!text.empty()) {
    const auto length = character_length(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    stored += text.substr(0, length);
    if (length == 0) stored += {escape, digits[byte / 16], digits[byte % 16]};
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return stored;
}

std::string unescaped(std::string_view stored) {
  std::string text;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    auto byte = static_cast<unsigned char>(stored[i]);
    if (byte == escape && i + 2 < stored.size()) {
      std::from_chars(stored.data() + i + 1, stored.data() + i + 3, byte, 16);
      i += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

struct Encoder {
  Value operator()(std::monostate /*null*/) const { return {}; }
  Value operator()(std::int64_t number) const { return {bigint_type, big_endian(number)}; }
  Value operator()(double number) const {
    return {double_type, big_endian(std::bit_cast<std::uint64_t>(number))};
  }
  Value operator()(std::string_view text) const { return {text_type, escaped(text)}; }
  Value operator()(sql::Blob blob) const { return {bytea_type, std::string{blob.bytes}}; }
};

}  // namespace

Value value_of(const sql::Parameter& parameter) { return std::visit(Encoder{}, parameter); }

std::string_view ResultRow::raw(int column) const {
  return {PQgetvalue(result_, row_, column),
          static_cast<std::size_t>(PQgetlength(result_, row_, column))};
}

bool ResultRow::is_null(int column) const { return PQgetisnull(result_, row_, column) == 1; }

std::int64_t ResultRow::integer(int column) const {
  const auto bytes = raw(column);
  std::uint64_t number = !bytes.empty() && (bytes[0] & 0x80) != 0 ? UINT64_MAX : 0;
  for (const unsigned char byte : bytes) number = number << 8U | byte;
  return static_cast<std::int64_t>(number);
}

double ResultRow::real(int column) const { return std::bit_cast<double>(integer(column)); }

std::string ResultRow::bytes(int column) const {
  return PQftype(result_, column) == bytea_type ? std::string{raw(column)} : unescaped(raw(column));
}

}  // namespace plaza::store::postgres
