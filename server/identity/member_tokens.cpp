#include "identity/member_tokens.hpp"

#include <nlohmann/json.hpp>

namespace plaza::identity {

MemberTokens::MemberTokens(runtime::Runtime& runtime, const settings::Auth& auth,
                           const Signer& signer, ProviderCalls* provider)
    : strand_{runtime}, auth_{auth}, signer_{signer} {
  require_safe_address("auth.jwks_url", auth.jwks_url);
  if (!auth.jwks_url.empty()) published_.emplace(strand_, *provider);
  if (!keys_->voucher_keys.empty() && (auth.jwt_issuer.empty() || auth.jwt_audience.empty())) {
    throw std::runtime_error{
        "auth.jwt_issuer and auth.jwt_audience can't be empty: tokens must name both."};
  }
}

std::shared_ptr<const MemberTokens::Keys> MemberTokens::read_keys() const {
  auto keys = std::make_shared<Keys>();
  if (!auth_.jwt_secret.empty()) keys->from_files.push_back(shared_key(auth_.jwt_secret));
  for (const auto& pem : auth_.jwt_public_keys) {
    std::ranges::move(read_public_keys(pem), std::back_inserter(keys->from_files));
  }
  for (const auto& key : keys->from_files) {
    keys->voucher_keys.push_back(voucher_key(source_of(key.get())));
  }
  if (!auth_.jwks_url.empty()) keys->voucher_keys.push_back(voucher_key(source_of(nullptr)));
  return keys;
}

std::shared_ptr<const MemberTokens::Keys> MemberTokens::keys() const {
  const std::lock_guard lock{mutex_};
  return keys_;
}

void MemberTokens::reload() {
  if (published_) strand_.post([this] { published_->expire(); });
  auto fresh = read_keys();
  const std::lock_guard lock{mutex_};
  keys_ = std::move(fresh);
}

/// Published keys come and go, so for those, which are null here, it is their address that counts.
std::string MemberTokens::source_of(const JwtKey* key) const {
  return auth_.jwt_issuer + '\n' + auth_.jwt_audience + '\n' +
         (key == nullptr ? auth_.jwks_url : key->material());
}

std::string MemberTokens::voucher_key(std::string_view source) const {
  return signer_.fingerprint(claim_rules_ + '\n' + std::string{source});
}

bool MemberTokens::trusts(const std::string& voucher_key) const {
  return std::ranges::count(keys()->voucher_keys, voucher_key) > 0;
}

Credentials MemberTokens::credentials_of(Claims claims, std::string_view source) const {
  return {.person = std::string{store::member_prefix} + claims.subject,
          .voucher = {voucher_key(source), claims.role, claims.name.has_value(),
                      std::move(claims.tags)},
          .name = claims.name.value_or("")};
}

Async<> MemberTokens::rest_in_turn(std::string address) {
  const auto turn = co_await turns_.lock(std::move(address));
  co_await runtime::pause(strand_, Millis{5});
}

Async<> MemberTokens::wait_turn(std::string address) {
  return strand_.run(rest_in_turn(std::move(address)));
}

Async<Result<Credentials>> MemberTokens::check(std::string_view token) {
  const auto known = keys();
  if (known->voucher_keys.empty()) {
    co_return refused(ErrorCode::bad_token,
                      "This server isn't set up for signing in with a token.");
  }
  const auto jwt = Jwt::parse(token);
  if (!jwt) co_return refused(jwt);
  const auto signer = jwt->signer_among(known->from_files);
  if (!signer) {
    if (!published_ || jwt->has_shared_key()) co_return refused(signer);
    const auto signed_there =
        co_await strand_.run(published_->check_signature(auth_.jwks_url, *jwt));
    if (!signed_there) co_return refused(signed_there);
  }
  co_return jwt->payload(auth_.jwt_issuer, auth_.jwt_audience, strand_.now())
      .and_then([this](const nlohmann::json& payload) { return read_claims(payload, auth_); })
      .map([&](Claims claims) {
        return credentials_of(std::move(claims), source_of(signer.value_or(nullptr)));
      });
}

}  // namespace plaza::identity
