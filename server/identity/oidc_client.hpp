#pragma once

#include "identity/key_set.hpp"
#include "identity/secrets.hpp"
#include "runtime/batcher.hpp"

namespace plaza::identity {

/// Signs people in at an OpenID Connect provider, by the code flow with PKCE. It keeps nothing of
/// an attempt, so any node can finish one: the state is signed and names a secret of the browser's,
/// and the nonce and the verifier follow from the two. Use it on its strand.
///
/// Failures are `unavailable` while the provider is down, `bad_token` for an attempt that is old or
/// another browser's, and `bad_message` where it and our settings don't fit. Their messages are for
/// the host's log.
class OidcClient {
 public:
  static constexpr std::chrono::minutes longest_attempt{30};

  /// Throws std::runtime_error if a setting that it needs is missing.
  OidcClient(runtime::Strand strand, const settings::Settings& settings, const Signer& signer,
             ProviderCalls& provider);

  /// The provider's page for a new attempt. `note` comes back with it. With `ask_who`, the provider
  /// isn't to go by whoever is signed in there.
  [[nodiscard]] Async<Result<std::string>> begin(std::string browser, std::string note,
                                                 bool ask_who);
  /// Nothing unless the state is ours.
  [[nodiscard]] std::optional<std::string> note_in(std::string_view state) const;
  [[nodiscard]] Async<Result<Claims>> finish(std::string browser, std::string state,
                                             std::string code, std::string address);
  /// The provider's page for signing out there too, if it has one and is up.
  [[nodiscard]] Async<std::optional<std::string>> sign_out_page();

  /// What vouches for those who have signed in.
  [[nodiscard]] std::string source() const {
    return auth_.oidc_issuer + '\n' + auth_.oidc_client_id;
  }

 private:
  using Metadata = std::shared_ptr<const nlohmann::json>;

  [[nodiscard]] Async<Result<Metadata>> discover();
  [[nodiscard]] std::string scopes(const nlohmann::json& metadata) const;
  [[nodiscard]] std::string verifier_for(const std::string& browser,
                                         const std::string& state) const;
  [[nodiscard]] std::string nonce_for(const std::string& state) const;
  [[nodiscard]] http_client::Request token_request(const nlohmann::json& metadata,
                                                   const std::string& code,
                                                   const std::string& verifier) const;
  [[nodiscard]] Async<Result<nlohmann::json>> check_id_token(const nlohmann::json& metadata,
                                                             std::string_view token,
                                                             std::string nonce);
  [[nodiscard]] Async<Result<>> add_user_info(const nlohmann::json& metadata,
                                              std::string_view access_token,
                                              nlohmann::json& claims);

  runtime::Strand strand_;
  const settings::Auth& auth_;
  const std::string site_url_;
  const std::string redirect_uri_ = site_url_ + "/api/callback";
  const Signer& signer_;
  ProviderCalls& provider_;
  KeySet keys_{strand_, provider_};
  /// Asked anew for each attempt, so that nobody is sent to a provider that is down.
  runtime::SharedCall<Result<Metadata>> discover_{[this] { return discover(); }};
  Metadata latest_;
  runtime::KeyedMutex turns_by_address_;
};

}  // namespace plaza::identity
