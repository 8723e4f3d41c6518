#include "identity/secrets.hpp"

#include <array>

#include <sodium.h>

#include "core/base64.hpp"
#include "identity/sodium.hpp"

namespace plaza::identity {

std::string to_hex(std::string_view bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes_of(bytes), bytes.size());
  return text;
}

std::string random_secret() {
  start_sodium();
  std::string bytes(16, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  // In hexadecimal, so that none starts with a dash and looks like a flag.
  return to_hex(bytes);
}

bool same_secret(std::string_view a, std::string_view b) {
  // Digests have one length, whatever the secrets have.
  const auto digest_a = hmac_sha256({}, a);
  const auto digest_b = hmac_sha256({}, b);
  return sodium_memcmp(digest_a.data(), digest_b.data(), digest_a.size()) == 0;
}

std::string seal(std::string_view secret, std::string_view content) {
  const auto key = hmac_sha256(secret, "seal");
  std::string nonce(crypto_secretbox_NONCEBYTES, '\0');
  randombytes_buf(nonce.data(), nonce.size());
  std::string box(crypto_secretbox_MACBYTES + content.size(), '\0');
  crypto_secretbox_easy(writable_bytes_of(box), bytes_of(content), content.size(), bytes_of(nonce),
                        bytes_of(key));
  return to_base64url(nonce + box);
}

std::optional<std::string> unseal(std::string_view secret, std::string_view sealed) {
  const auto bytes = from_base64url(sealed).value_or("");
  if (bytes.size() < crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES) return std::nullopt;
  const auto key = hmac_sha256(secret, "seal");
  const auto box = std::string_view{bytes}.substr(crypto_secretbox_NONCEBYTES);
  std::string content(box.size() - crypto_secretbox_MACBYTES, '\0');
  const int failed = crypto_secretbox_open_easy(writable_bytes_of(content), bytes_of(box),
                                                box.size(), bytes_of(bytes), bytes_of(key));
  return failed == 0 ? std::optional{content} : std::nullopt;
}

Signer::Signer(std::string_view key) : key_{key} {}

std::string Signer::sign(std::string_view purpose, std::string_view content) const {
  const auto body = std::string{purpose} + '.' + to_base64url(content);
  return body + '.' + to_base64url(hmac_sha256(key_, body));
}

std::string Signer::fingerprint(std::string_view secret) const {
  // No purpose starts with a blank, so this signs no token.
  return to_base64url(hmac_sha256(key_, ' ' + std::string{secret}).substr(0, 16));
}

std::optional<std::string> Signer::verify(std::string_view purpose, std::string_view token) const {
  if (token.size() <= purpose.size()) return std::nullopt;
  const auto rest = token.substr(purpose.size() + 1);
  auto content = from_base64url(rest.substr(0, rest.find('.')));
  if (!content || !same_secret(token, sign(purpose, *content))) return std::nullopt;
  return content;
}

}  // namespace plaza::identity
