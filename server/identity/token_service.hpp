#pragma once

#include "identity/jwt.hpp"
#include "identity/principal.hpp"
#include "identity/rate_limits.hpp"
#include "identity/secrets.hpp"

namespace plaza::identity {

/// Makes tokens, and checks that they are genuine. Safe from any thread.
class TokenService {
 public:
  /// Throws std::runtime_error for a key or an admin token that is unusable.
  TokenService(const settings::Auth& auth, std::string_view signing_key, AddressLimits& addresses);

  /// Takes the admin token, a guest's token, a resume secret or a JWT. An address that has sent
  /// many wrong ones is refused the admin token too, as that alone can be guessed.
  [[nodiscard]] Result<Credentials> check(std::string_view token, const ClientAddress& from,
                                          Time now) const;
  [[nodiscard]] std::optional<Credentials> check_resume(std::string_view secret) const;
  /// Whether the key that vouched for a session is still in use.
  [[nodiscard]] bool trusts(const store::Voucher& voucher) const;

  [[nodiscard]] std::string guest_token(const std::string& person) const;
  [[nodiscard]] std::string new_resume_secret(const std::string& person) const;
  /// What is stored of a resume secret.
  [[nodiscard]] std::string digest(std::string_view secret) const {
    return signer_.fingerprint(secret);
  }

 private:
  [[nodiscard]] Result<Credentials> check_signed(std::string_view token, Time now) const;

  std::string admin_token_;
  JwtVerifier members_;
  Signer signer_;
  AddressLimits& addresses_;
  /// The fingerprints of members_.keys().
  std::vector<std::string> member_keys_;
  std::string admin_key_;
};

}  // namespace plaza::identity
