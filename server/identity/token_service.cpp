#include "identity/token_service.hpp"

#include <stdexcept>

namespace plaza::identity {
namespace {

constexpr std::string_view for_guest = "guest";
constexpr std::string_view for_resume = "resume";
/// That of a token which the server makes.
constexpr std::size_t unguessable_length = 32;

JwtVerifier member_verifier(const settings::Auth& auth) {
  auto verifier = JwtVerifier::create(
      {auth.jwt_secret, auth.jwt_public_keys, auth.jwt_issuer, auth.jwt_audience});
  if (!verifier) throw std::runtime_error{verifier.error()};
  return std::move(*verifier);
}

}  // namespace

TokenService::TokenService(const settings::Auth& auth, std::string_view signing_key,
                           AddressLimits& addresses)
    : admin_token_{auth.admin_token},
      members_{member_verifier(auth)},
      signer_{signing_key},
      addresses_{addresses},
      admin_key_{signer_.fingerprint(admin_token_)} {
  if (admin_token_.size() < shortest_admin_token) {
    throw std::runtime_error{"auth.admin_token is short enough to be guessed: it needs " +
                             std::to_string(shortest_admin_token) +
                             " characters or more. `openssl rand -hex 16` makes one."};
  }
  for (const auto& key : members_.keys()) member_keys_.push_back(signer_.fingerprint(key));
}

Result<Credentials> TokenService::check(std::string_view token, const ClientAddress& from,
                                        Time now) const {
  auto credentials = check_signed(token, now);
  if (credentials) return credentials;

  const bool is_admin = same_secret(token, admin_token_);
  // So that nobody at the admin's address can lock out a token that is past all guessing.
  const bool counts = !is_admin || admin_token_.size() < unguessable_length;
  if (counts && !addresses_.take(AddressLimit::wrong_tokens, from.text, now)) {
    return refused(ErrorCode::rate_limited, "Too many wrong tokens from your address. Wait a bit.");
  }
  if (!is_admin) return credentials;
  if (counts) addresses_.give_back(AddressLimit::wrong_tokens, from.text);
  return Credentials{.person = std::string{admin_person}, .voucher = {admin_key_, Role::admin}};
}

Result<Credentials> TokenService::check_signed(std::string_view token, Time now) const {
  if (token.starts_with(for_guest)) {
    if (auto person = signer_.verify(for_guest, token)) return Credentials{std::move(*person)};
    return refused(ErrorCode::bad_token, "That guest token isn't this server's.");
  }
  if (token.starts_with(for_resume)) {
    if (auto credentials = check_resume(token)) return std::move(*credentials);
    return refused(ErrorCode::bad_token, "That resume secret isn't this server's.");
  }
  if (std::ranges::count(token, '.') != 2) {
    return refused(ErrorCode::bad_token, "That is neither the admin token nor a JWT.");
  }
  const auto claims = members_.verify(token, now);
  if (!claims) return refused(ErrorCode::bad_token, claims.error());
  return Credentials{
      .person = std::string{store::member_prefix} + claims->subject,
      .voucher = {member_keys_.at(claims->key), claims->role, claims->name.has_value()},
      .name = claims->name.value_or("")};
}

std::optional<Credentials> TokenService::check_resume(std::string_view secret) const {
  const auto content = signer_.verify(for_resume, secret);
  const auto nonce_end = content.value_or("").find('\n');
  if (nonce_end == std::string::npos) return std::nullopt;
  return Credentials{content->substr(nonce_end + 1), digest(secret)};
}

bool TokenService::trusts(const store::Voucher& voucher) const {
  return voucher.key.empty() || voucher.key == admin_key_ ||
         std::ranges::count(member_keys_, voucher.key) > 0;
}

std::string TokenService::guest_token(const std::string& person) const {
  return signer_.sign(for_guest, person);
}

std::string TokenService::new_resume_secret(const std::string& person) const {
  return signer_.sign(for_resume, random_secret() + '\n' + person);
}

}  // namespace plaza::identity
