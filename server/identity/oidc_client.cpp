#include "identity/oidc_client.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "core/base64.hpp"
#include "identity/json_claims.hpp"

namespace plaza::identity {
namespace {

constexpr std::string_view for_state = "state";

using Form = std::vector<std::pair<std::string_view, std::string>>;

std::string percent_encoded(std::string_view text) {
  return boost::urls::encode(text, boost::urls::unreserved_chars);
}

std::string encoded_form(const Form& form) {
  std::string text;
  for (const auto& [name, value] : form) {
    text.append(text.empty() ? "" : "&").append(name).append("=").append(percent_encoded(value));
  }
  return text;
}

std::string with_query(std::string_view page, const Form& query) {
  return std::string{page} + (page.find('?') == page.npos ? '?' : '&') + encoded_form(query);
}

auto misconfigured(std::string why) { return refused(ErrorCode::bad_message, std::move(why)); }

}  // namespace

OidcClient::OidcClient(runtime::Strand strand, const settings::Settings& settings,
                       const Signer& signer, ProviderCalls& provider)
    : strand_{std::move(strand)},
      auth_{settings.auth},
      site_url_{settings.site.url},
      signer_{signer},
      provider_{provider} {
  require_safe_address("auth.oidc_issuer", auth_.oidc_issuer);
  if (auth_.oidc_issuer.empty() || auth_.oidc_client_id.empty() || site_url_.empty()) {
    throw std::runtime_error{
        "Signing in needs all of auth.oidc_issuer, auth.oidc_client_id and site.url."};
  }
}

Async<Result<OidcClient::Metadata>> OidcClient::discover() {
  http_client::Request request{auth_.oidc_issuer + "/.well-known/openid-configuration"};
  auto metadata = co_await provider_.call(request);
  if (!metadata) co_return refused(metadata);
  const auto issuer = text_at(*metadata, "issuer");
  if (issuer != auth_.oidc_issuer && issuer != auth_.oidc_issuer + '/') {
    co_return misconfigured("The provider calls itself " + protocol::quote(issuer) +
                            ". That must be auth.oidc_issuer.");
  }
  if (!is_safe_address(text_at(*metadata, "authorization_endpoint"))) {
    co_return misconfigured("The provider names no https page for signing in.");
  }
  latest_ = std::make_shared<const Json>(std::move(*metadata));
  co_return latest_;
}

std::string OidcClient::scopes(const Json& metadata) const {
  if (!auth_.oidc_scopes.empty()) return auth_.oidc_scopes;
  std::vector<std::string> scopes{"openid", "profile", "email"};
  for (const auto* claims : {&auth_.role_claims, &auth_.tags_claims}) {
    for (const auto& claim : *claims) {
      const bool is_offered = includes(value_at(metadata, "scopes_supported"), claim);
      if (is_offered && std::ranges::count(scopes, claim) == 0) scopes.push_back(claim);
    }
  }
  std::string text;
  for (const auto& scope : scopes) text.append(text.empty() ? "" : " ").append(scope);
  return text;
}

std::string OidcClient::verifier_for(const std::string& browser, const std::string& state) const {
  return to_base64url(sha256(signer_.sign("verifier", browser + state)));
}

std::string OidcClient::nonce_for(const std::string& state) const {
  return signer_.fingerprint("nonce" + state);
}

Async<Result<std::string>> OidcClient::begin(std::string browser, std::string note, bool ask_who) {
  const auto metadata = co_await discover_();
  if (!metadata) co_return refused(metadata);
  const Time ends = strand_.now() + longest_attempt;
  const Json attempt{{"browser", signer_.fingerprint(browser)},
                     {"ends", ends.time_since_epoch().count()},
                     {"salt", random_secret()},
                     {"note", note}};
  const auto state = signer_.sign(for_state, attempt.dump());
  Form query{{"response_type", "code"},
             {"client_id", auth_.oidc_client_id},
             {"redirect_uri", redirect_uri_},
             {"scope", scopes(**metadata)},
             {"state", state},
             {"nonce", nonce_for(state)},
             {"code_challenge", to_base64url(sha256(verifier_for(browser, state)))},
             {"code_challenge_method", "S256"}};
  // Google lacks the one prompt that the standard asks of all.
  const bool is_google = auth_.oidc_issuer.ends_with(google_host);
  if (ask_who) query.emplace_back("prompt", is_google ? "select_account" : "login");
  co_return with_query(text_at(**metadata, "authorization_endpoint"), query);
}

std::optional<std::string> OidcClient::note_in(std::string_view state) const {
  const auto attempt = signer_.verify(for_state, state);
  if (!attempt) return std::nullopt;
  return std::string{text_at(parse_object(*attempt), "note")};
}

http_client::Request OidcClient::token_request(const Json& metadata, const std::string& code,
                                               const std::string& verifier) const {
  http_client::Request request{std::string{text_at(metadata, "token_endpoint")}};
  Form form{{"grant_type", "authorization_code"},
            {"code", code},
            {"redirect_uri", redirect_uri_},
            {"code_verifier", verifier}};
  const auto& secret = auth_.oidc_client_secret;
  const auto& methods = value_at(metadata, "token_endpoint_auth_methods_supported");
  if (!secret.empty() && (methods.is_null() || includes(methods, "client_secret_basic"))) {
    const auto pair = percent_encoded(auth_.oidc_client_id) + ':' + percent_encoded(secret);
    request.headers.push_back("Authorization: Basic " + to_base64(pair));
  } else {
    form.emplace_back("client_id", auth_.oidc_client_id);
    if (!secret.empty()) form.emplace_back("client_secret", secret);
  }
  request.form = encoded_form(form);
  return request;
}

Async<Result<Json>> OidcClient::check_id_token(const Json& metadata, std::string_view token,
                                               std::string nonce) {
  const auto not_taken = [](const Error& error) {
    if (error.code != ErrorCode::bad_token) return tl::make_unexpected(error);
    return misconfigured("The provider's ID token isn't taken. " + error.message);
  };
  const auto jwt = Jwt::parse(token);
  if (!jwt) co_return not_taken(jwt.error());
  const std::string keys_url{text_at(metadata, "jwks_uri")};
  const auto genuine = co_await keys_.check_signature(keys_url, *jwt);
  if (!genuine) co_return not_taken(genuine.error());
  auto claims = jwt->payload(text_at(metadata, "issuer"), auth_.oidc_client_id, strand_.now());
  if (!claims) co_return not_taken(claims.error());

  const auto party = text_at(*claims, "azp");
  if (text_at(*claims, "nonce") != nonce || (!party.empty() && party != auth_.oidc_client_id)) {
    co_return misconfigured("The provider's ID token is for another attempt, or another client.");
  }
  co_return claims;
}

/// Some providers put nothing but the subject into an ID token.
Async<Result<>> OidcClient::add_user_info(const Json& metadata, std::string_view access_token,
                                          Json& claims) {
  http_client::Request request{std::string{text_at(metadata, "userinfo_endpoint")}};
  if (request.url.empty() || access_token.empty()) co_return Result<>{};
  if (access_token.find_first_of("\r\n") != std::string_view::npos) {
    co_return misconfigured("The provider's access token has a line break.");
  }
  request.headers.push_back("Authorization: Bearer " + std::string{access_token});
  auto info = co_await provider_.call(request);
  if (!info) co_return refused(info);
  if (value_at(*info, "sub") != value_at(claims, "sub")) {
    co_return misconfigured("The provider's user info is about someone else.");
  }
  // Whether an address is verified is known only from where that address is.
  if (claims.contains("email") && value_at(*info, "email") != claims["email"]) {
    info->erase("email_verified");
  }
  info->update(claims);
  claims = std::move(*info);
  co_return Result<>{};
}

Async<Result<Claims>> OidcClient::finish(std::string browser, std::string state, std::string code,
                                         std::string address) {
  const auto attempt = parse_object(signer_.verify(for_state, state).value_or(""));
  if (text_at(attempt, "browser") != signer_.fingerprint(browser) ||
      value_at(attempt, "ends") < strand_.now().time_since_epoch().count()) {
    co_return refused(ErrorCode::bad_token, "The attempt is too old, or began in another browser.");
  }
  const auto deadline = strand_.now() + ProviderCalls::longest_wait;
  const auto turn =
      co_await turns_by_address_.lock_one_of(ProviderCalls::most_for_an_address, address);
  if (strand_.now() > deadline)
    co_return refused(ErrorCode::rate_limited, "Too many from one address wait for the provider.");
  Result<Metadata> metadata = latest_;
  if (!latest_) metadata = co_await discover_();
  if (!metadata) co_return refused(metadata);

  auto request = token_request(**metadata, code, verifier_for(browser, state));
  auto tokens = co_await provider_.call(request);
  // As when someone goes back to a page whose code has been used.
  if (!tokens && tokens.error().reason == "invalid_grant")
    tokens.error().code = ErrorCode::bad_token;
  if (!tokens) co_return refused(tokens);

  auto claims = co_await check_id_token(**metadata, text_at(*tokens, "id_token"), nonce_for(state));
  if (!claims) co_return refused(claims);
  const auto added = co_await add_user_info(**metadata, text_at(*tokens, "access_token"), *claims);
  if (!added) co_return refused(added);
  co_return read_claims(*claims, auth_);
}

Async<std::optional<std::string>> OidcClient::sign_out_page() {
  const auto metadata = co_await discover_();
  const auto page = metadata ? text_at(**metadata, "end_session_endpoint") : "";
  if (!is_safe_address(page)) co_return std::nullopt;
  co_return with_query(
      page, {{"client_id", auth_.oidc_client_id}, {"post_logout_redirect_uri", site_url_ + '/'}});
}

}  // namespace plaza::identity
