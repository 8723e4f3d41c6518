#pragma once

#include <mutex>

#include "identity/key_set.hpp"
#include "identity/secrets.hpp"

namespace plaza::identity {

/// Checks the JWTs that a host's own site passes in. Safe from any thread.
class MemberTokens {
 public:
  /// `provider` may be null without auth.jwks_url. Throws std::runtime_error for a key that is
  /// unreadable, unsuitable or too weak.
  MemberTokens(runtime::Runtime& runtime, const settings::Auth& auth, const Signer& signer,
               ProviderCalls* provider);

  [[nodiscard]] Async<Result<Credentials>> check(std::string_view token);
  /// Lets an address through 200 times a second, since a signature can take a millisecond.
  [[nodiscard]] Async<> wait_turn(std::string address);
  /// Whether a voucher's key is one of ours, and gives the rights that it gave then.
  [[nodiscard]] bool trusts(const std::string& voucher_key) const;
  /// Reads the keys again. Throws like the constructor, and then keeps the old ones.
  void reload();

  /// The credentials of someone whom `source` vouches for: a key, or the place that keys are from.
  [[nodiscard]] Credentials credentials_of(Claims claims, std::string_view source) const;
  [[nodiscard]] std::string voucher_key(std::string_view source) const;

 private:
  struct Keys {
    JwtKeys from_files;
    std::vector<std::string> voucher_keys;
  };

  [[nodiscard]] Async<> rest_in_turn(std::string address);
  [[nodiscard]] std::shared_ptr<const Keys> read_keys() const;
  [[nodiscard]] std::shared_ptr<const Keys> keys() const;
  [[nodiscard]] std::string source_of(const JwtKey* key) const;

  runtime::Strand strand_;
  const settings::Auth& auth_;
  const Signer& signer_;
  const std::string claim_rules_ = rules_of_claims(auth_);
  std::optional<KeySet> published_;
  runtime::KeyedMutex turns_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Keys> keys_ = read_keys();
};

}  // namespace plaza::identity
