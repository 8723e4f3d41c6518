#include "identity/password.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <set>

#include <sodium.h>

#include "core/text.hpp"
#include "identity/sodium.hpp"

namespace plaza::identity {
namespace {

constexpr auto passes = crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE;
constexpr auto memory = crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE;

}  // namespace

std::string PasswordHasher::hash(std::string_view password) const {
  start_sodium();
  const auto text = nfc(password);
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), text.c_str(), text.size(), passes, memory) != 0) {
    throw std::bad_alloc{};
  }
  return hash.data();
}

bool PasswordHasher::is_hash(std::string_view text) const {
  start_sodium();
  // Only what can't be parsed gives -1; a hash of another cost gives 1.
  return text.starts_with(crypto_pwhash_argon2id_STRPREFIX) &&
         crypto_pwhash_argon2id_str_needs_rehash(std::string{text}.c_str(), passes, memory) >= 0;
}

bool PasswordHasher::matches(std::string_view password, const std::string& hash) const {
  start_sodium();
  // A hash that was made elsewhere may be of any form.
  const std::set<std::string> forms{nfc(password), nfd(password), std::string{password}};
  return std::ranges::any_of(forms, [&](const std::string& text) {
    return crypto_pwhash_argon2id_str_verify(hash.c_str(), text.c_str(), text.size()) == 0;
  });
}

}  // namespace plaza::identity
