#include "auth/sodium.hpp"

#include <stdexcept>

#include <sodium.h>

namespace plaza::auth {
namespace {

constexpr int url_safe = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

}  // namespace

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error{"libsodium couldn't start."};
}

std::string to_base64url(std::string_view bytes) {
  start_sodium();
  std::string text(sodium_base64_encoded_len(bytes.size(), url_safe), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes_of(bytes), bytes.size(), url_safe);
  text.pop_back();  // The terminator.
  return text;
}

std::optional<std::string> from_base64url(std::string_view text) {
  if (text.empty()) return "";
  start_sodium();
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(writable_bytes_of(bytes), bytes.size(), text.data(), text.size(), nullptr,
                        &size, nullptr, url_safe) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  // Where char is signed, libsodium 1.0.18 reads any byte outside ASCII as an underscore.
  if (to_base64url(bytes) != text) return std::nullopt;
  return bytes;
}

std::string hmac_sha256(std::string_view key, std::string_view message) {
  start_sodium();
  std::string mac(crypto_auth_hmacsha256_BYTES, '\0');
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, bytes_of(key), key.size());
  crypto_auth_hmacsha256_update(&state, bytes_of(message), message.size());
  crypto_auth_hmacsha256_final(&state, writable_bytes_of(mac));
  return mac;
}

}  // namespace plaza::auth
