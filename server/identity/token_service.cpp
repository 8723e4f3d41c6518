#include "identity/token_service.hpp"

#include <sstream>
#include <stdexcept>

namespace plaza::identity {
namespace {

constexpr std::string_view for_guest = "guest";
constexpr std::string_view for_resume = "resume";
constexpr std::string_view for_cookie = "cookie";
constexpr std::string_view for_service = "service";
constexpr std::string_view for_pass = "pass";
constexpr std::string_view for_one_time = "once.";
/// That of a token which the server makes.
constexpr std::size_t unguessable_length = 32;
constexpr std::chrono::minutes pass_lifetime{5};

bool wants_oidc(const settings::Auth& auth) {
  return !auth.oidc_issuer.empty() || !auth.oidc_client_id.empty();
}

Credentials sign_in_of(std::string person, std::string digest) {
  return {.person = std::move(person), .voucher = {.sign_in = std::move(digest)}};
}

}  // namespace

TokenService::TokenService(const runtime::Strand& control, const settings::Settings& settings,
                           std::string_view signing_key, AddressLimits& addresses, Fetch fetch)
    : clock_{control.runtime()},
      auth_{settings.auth},
      signer_{signing_key},
      addresses_{addresses},
      provider_{wants_oidc(settings.auth) || !settings.auth.jwks_url.empty()
                    ? std::make_unique<ProviderCalls>(control.runtime(), std::move(fetch))
                    : nullptr},
      members_{control.runtime(), settings.auth, signer_, provider_.get()} {
  if (auth_.admin_token.size() < shortest_admin_token) {
    throw std::runtime_error{"auth.admin_token is short enough to be guessed: it needs " +
                             std::to_string(shortest_admin_token) +
                             " characters or more. `openssl rand -hex 16` makes one."};
  }
  if (!wants_oidc(settings.auth)) return;
  oidc_key_ = members_.voucher_key(oidc_.emplace(control, settings, signer_, *provider_).source());
}

Credentials TokenService::admin() const {
  return {.person = std::string{admin_person}, .voucher = {admin_key_, Role::admin}};
}

Async<Result<Credentials>> TokenService::check(std::string_view token, const ClientAddress& from) {
  const bool is_own = token.starts_with(for_guest) || token.starts_with(for_resume) ||
                      token.starts_with(for_pass) || token.starts_with(for_service) ||
                      std::ranges::count(token, '.') != 2;
  auto credentials = check_own(token);
  if (!is_own && addresses_.is_spent(AddressLimit::wrong_tokens, from.text, clock_.now()))
    co_await members_.wait_turn(from.text);
  if (!is_own) credentials = co_await members_.check(token);
  if (credentials || credentials.error().code == ErrorCode::unavailable) co_return credentials;

  const bool is_admin = same_secret(token, auth_.admin_token);
  // So that nobody at the admin's address can lock out a token that is past all guessing.
  const bool counts = !is_admin || auth_.admin_token.size() < unguessable_length;
  if (counts && !addresses_.take(AddressLimit::wrong_tokens, from.text, clock_.now())) {
    co_return refused(ErrorCode::rate_limited,
                      "Too many wrong tokens from your address. Wait a bit.");
  }
  if (!is_admin) co_return credentials;
  if (counts) addresses_.give_back(AddressLimit::wrong_tokens, from.text);
  co_return admin();
}

Result<Credentials> TokenService::check_own(std::string_view token) const {
  if (token.starts_with(for_guest)) {
    if (auto person = signer_.verify(for_guest, token)) return Credentials{std::move(*person)};
    return refused(ErrorCode::bad_token, "That guest token isn't this server's.");
  }
  if (token.starts_with(for_resume)) {
    if (auto credentials = check_resume(token)) return std::move(*credentials);
    return refused(ErrorCode::bad_token, "That resume secret isn't this server's.");
  }
  if (token.starts_with(for_service)) {
    const auto name = holder_of(for_service, token);
    if (name) return Credentials{std::string{service_prefix} + *name, digest(token)};
    return refused(ErrorCode::bad_token, "That service token isn't this server's.");
  }
  if (token.starts_with(for_pass)) return check_pass(token);
  if (token.starts_with(for_one_time)) {
    return refused(ErrorCode::bad_token,
                   "That link has been used, or is too old. `plaza admin-token` prints a token.");
  }
  return refused(ErrorCode::bad_token, "That is neither the admin token nor a JWT.");
}

Result<Credentials> TokenService::check_pass(std::string_view token) const {
  std::istringstream fields{signer_.verify(for_pass, token).value_or("")};
  std::int64_t ends = 0;
  std::string sign_in;
  std::string person;
  std::getline((fields >> ends >> sign_in).ignore(), person);
  if (clock_.now() < Time{Millis{ends}}) return sign_in_of(std::move(person), std::move(sign_in));
  return refused(ErrorCode::bad_token, "That token has expired. GET /api/session gives a new one.");
}

std::string TokenService::pass_for(const Credentials& sign_in) const {
  const Time ends = clock_.now() + pass_lifetime;
  return signer_.sign(for_pass, std::to_string(ends.time_since_epoch().count()) + ' ' +
                                    sign_in.voucher.sign_in + ' ' + sign_in.person);
}

std::optional<std::string> TokenService::holder_of(std::string_view purpose,
                                                   std::string_view secret) const {
  const auto content = signer_.verify(purpose, secret);
  const auto nonce_end = content.value_or("").find('\n');
  if (nonce_end == std::string::npos) return std::nullopt;
  return content->substr(nonce_end + 1);
}

std::optional<Credentials> TokenService::check_resume(std::string_view secret) const {
  auto person = holder_of(for_resume, secret);
  if (!person) return std::nullopt;
  return Credentials{std::move(*person), digest(secret)};
}

std::optional<Credentials> TokenService::check_cookie(std::string_view secret) const {
  auto person = holder_of(for_cookie, secret);
  if (!person) return std::nullopt;
  return sign_in_of(std::move(*person), digest(secret));
}

bool TokenService::trusts(const store::Voucher& voucher) const {
  return voucher.key.empty() || voucher.key == admin_key_ || is_providers(voucher) ||
         members_.trusts(voucher.key);
}

std::string TokenService::issuer_of(const store::Voucher& voucher) const {
  return is_providers(voucher) ? auth_.oidc_issuer : std::string{store::own_site};
}

Result<> TokenService::check_issuer(const store::Account& account,
                                    const store::Voucher& voucher) const {
  if (account.issuer.empty() || voucher.key.empty()) return {};
  const auto address_of = [this](std::string_view issuer) {
    if (issuer == store::own_site) issuer = auth_.jwt_issuer;
    return std::string{issuer.substr(0, issuer.find_last_not_of('/') + 1)};
  };
  const auto known = address_of(account.issuer);
  const auto given = address_of(issuer_of(voucher));
  const auto is_either = [&](const std::string& issuer) {
    return issuer == known || issuer == given;
  };
  if (known == given || std::ranges::any_of(auth_.linked_issuers, is_either, address_of)) return {};
  return refused(ErrorCode::bad_token,
                 "That id belongs to a member who came from " + protocol::quote(known) +
                     ". If its ids mean the same people, add it to auth.linked_issuers.");
}

std::string TokenService::guest_token(const std::string& person) const {
  return signer_.sign(for_guest, person);
}

std::string TokenService::new_resume_secret(const std::string& person) const {
  return signer_.sign(for_resume, random_secret() + '\n' + person);
}

std::string TokenService::new_cookie_secret(const std::string& person) const {
  return signer_.sign(for_cookie, random_secret() + '\n' + person);
}

std::string TokenService::new_service_token(const std::string& name) const {
  return signer_.sign(for_service, random_secret() + '\n' + name);
}

std::string TokenService::new_one_time_token() {
  const std::lock_guard lock{mutex_};
  one_time_ends_ = clock_.now() + std::chrono::hours{1};
  return one_time_token_ = std::string{for_one_time} + random_secret();
}

std::optional<Credentials> TokenService::redeem(std::string_view token) {
  const std::lock_guard lock{mutex_};
  if (clock_.now() >= one_time_ends_ || !same_secret(token, one_time_token_)) return std::nullopt;
  one_time_ends_ = {};
  return admin();
}

}  // namespace plaza::identity
