#include "core/base64.hpp"

#include <openssl/evp.h>
#include <sodium.h>

// libsodium's codec takes constant time, and needs no sodium_init(). OpenSSL's is much faster.

namespace plaza {
namespace {

constexpr int url_safe = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

const unsigned char* input(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data());
}

unsigned char* output(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

}  // namespace

std::string to_base64url(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), url_safe), '\0');
  sodium_bin2base64(text.data(), text.size(), input(bytes), bytes.size(), url_safe);
  text.pop_back();  // The terminator.
  return text;
}

std::optional<std::string> from_base64url(std::string_view text) {
  if (text.empty()) return "";
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(output(bytes), bytes.size(), text.data(), text.size(), nullptr, &size,
                        nullptr, url_safe) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  // Where char is signed, libsodium 1.0.18 reads any byte outside ASCII as an underscore.
  if (to_base64url(bytes) != text) return std::nullopt;
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(output(text), input(bytes), static_cast<int>(bytes.size()));
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  // OpenSSL wants whole groups of four digits, and would read a stray '=' as a zero.
  std::string digits{text};
  std::erase_if(digits, [](char c) { return c <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r')); });
  digits.resize(digits.find_last_not_of('=') + 1);
  if (digits.find('=') != std::string::npos) return std::nullopt;
  const auto size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');

  std::string bytes(digits.size() / 4 * 3, '\0');
  const int written =
      EVP_DecodeBlock(output(bytes), input(digits), static_cast<int>(digits.size()));
  if (written != std::ssize(bytes)) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

}  // namespace plaza
