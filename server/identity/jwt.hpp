#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "protocol/types.hpp"

namespace plaza::identity {

struct JwtRules {
  /// For HS256; empty for none.
  std::string secret;
  /// PEM files, for RS256 and ES256.
  std::vector<std::filesystem::path> public_keys;
  std::string issuer;
  std::string audience;
};

/// What a host's site says of someone: the claims `sub`, `name` and `role`.
struct Claims {
  std::string subject;
  /// Passes protocol::check_name.
  std::optional<std::string> name;
  protocol::Role role = protocol::Role::visitor;
  /// Which of JwtVerifier::keys() verified them.
  std::size_t key = 0;
};

/// Whether this can be the `sub` of a token.
[[nodiscard]] bool is_subject(std::string_view text);

/// Safe to share between threads.
class JwtVerifier {
 public:
  /// Fails for a key that is unreadable, unsuitable or too weak.
  [[nodiscard]] static tl::expected<JwtVerifier, std::string> create(const JwtRules& rules);

  /// Checks algorithm, signature, expiry, issuer and audience. The error is a sentence for the
  /// bearer, and repeats nothing of the token.
  [[nodiscard]] tl::expected<Claims, std::string> verify(std::string_view token, Time now) const;

  /// For each key, secret bytes that change with it, with the issuer and with the audience.
  [[nodiscard]] std::vector<std::string> keys() const;

 private:
  struct Keys;
  explicit JwtVerifier(std::shared_ptr<const Keys> keys) : keys_{std::move(keys)} {}
  std::shared_ptr<const Keys> keys_;
};

/// A token that a verifier with these rules accepts until `expiry`. It is signed with the private
/// key in a PEM file, or without one with the rules' secret.
[[nodiscard]] tl::expected<std::string, std::string> make_jwt(
    const JwtRules& rules, const Claims& claims, Time expiry,
    const std::optional<std::filesystem::path>& private_key = {});

}  // namespace plaza::identity
