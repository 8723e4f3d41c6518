#include "auth/password.hpp"

#include <array>
#include <new>

#include <sodium.h>

#include "auth/sodium.hpp"

namespace plaza::auth {
namespace {

constexpr auto passes = crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE;
constexpr auto memory = crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE;

}  // namespace

std::string hash_password(std::string_view password) {
  start_sodium();
  const std::string text{password};
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), text.c_str(), text.size(), passes, memory) != 0) {
    throw std::bad_alloc{};
  }
  return hash.data();
}

bool is_password_hash(std::string_view text) {
  start_sodium();
  // Only what can't be parsed gives -1; a hash of another cost gives 1.
  return text.starts_with(crypto_pwhash_argon2id_STRPREFIX) &&
         crypto_pwhash_argon2id_str_needs_rehash(std::string{text}.c_str(), passes, memory) >= 0;
}

bool password_matches(std::string_view password, const std::string& hash) {
  start_sodium();
  const std::string text{password};
  return crypto_pwhash_argon2id_str_verify(hash.c_str(), text.c_str(), text.size()) == 0;
}

}  // namespace plaza::auth
