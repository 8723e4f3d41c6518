#include "identity/jwt.hpp"

#include <algorithm>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "core/base64.hpp"
#include "core/text.hpp"
#include "identity/jwt_key.hpp"
#include "identity/sodium.hpp"
#include "protocol/text.hpp"

namespace plaza::identity {
namespace {

using Json = nlohmann::json;

constexpr std::size_t longest_jwt = 8192;
constexpr std::size_t longest_subject = 255;
/// A site whose clock is ahead makes tokens that are valid from a little later on.
constexpr double early_seconds = 30;

auto refusal(std::string_view sentence) { return tl::make_unexpected(std::string{sentence}); }

/// Null unless the part is a JSON object of modest depth.
Json decode_object(std::string_view part) {
  const auto shallow = [](int depth, auto /*event*/, auto& /*value*/) {
    return depth <= protocol::deepest_json;
  };
  auto value = Json::parse(from_base64url(part).value_or(""), shallow, false);
  return value.is_object() ? std::move(value) : Json{};
}

/// Null if there is none.
const Json& member(const Json& object, const char* name) {
  static const Json absent;
  const auto found = object.find(name);
  return found == object.end() ? absent : *found;
}

/// Empty if the value isn't text.
std::string_view text_of(const Json& value) {
  if (!value.is_string()) return {};
  return value.get_ref<const std::string&>();
}

protocol::Fault check_times(const Json& payload, Time now) {
  const double seconds = std::chrono::duration<double>{now.time_since_epoch()}.count();
  const auto& expiry = member(payload, "exp");
  if (!expiry.is_number()) return "The token has no expiry: exp must be in seconds since 1970.";
  if (seconds >= expiry.get<double>()) return "The token has expired. Sign in again.";

  const auto& start = member(payload, "nbf");
  if (start.is_null()) return std::nullopt;
  if (!start.is_number()) return "The token's nbf must be in seconds since 1970.";
  if (seconds + early_seconds < start.get<double>()) return "The token isn't valid yet.";
  return std::nullopt;
}

bool is_for(const Json& audience, std::string_view us) {
  const auto is_us = [&](const Json& each) { return text_of(each) == us; };
  return audience.is_array() ? std::any_of(audience.begin(), audience.end(), is_us)
                             : is_us(audience);
}

/// A site knows nothing of our limit, and a long name is no reason to turn a member away.
std::string_view cut_to_fit(std::string_view name) {
  int characters = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool starts_character = (static_cast<unsigned char>(name[at]) & 0xC0) != 0x80;
    if (starts_character && ++characters > protocol::longest_name) return name.substr(0, at);
  }
  return name;
}

tl::expected<Claims, std::string> read_claims(const Json& payload) {
  Claims claims;
  // Many sites give the number of a row in their table of users.
  const auto& subject = member(payload, "sub");
  claims.subject = subject.is_number_integer() ? subject.dump() : std::string{text_of(subject)};
  if (!is_subject(claims.subject)) {
    return refusal("The token's sub must be an id of 1 to " + std::to_string(longest_subject) +
                   " bytes, without control characters.");
  }

  if (const auto& name = member(payload, "name"); !name.is_null()) {
    if (!name.is_string()) return refusal("The token's name must be text.");
    if (const auto text = cut_to_fit(text_of(name)); !text.empty()) {
      const auto fault = protocol::check_name(text);
      if (fault) return refusal("The token's name " + *fault + ".");
      claims.name = text;
    }
  }

  if (const auto& role = member(payload, "role"); !role.is_null()) {
    const auto known = from_name<protocol::Role>(text_of(role));
    if (!known) {
      return refusal("The token's role must be " + choices<protocol::Role>() + ".");
    }
    claims.role = *known;
  }
  return claims;
}

}  // namespace

struct JwtVerifier::Keys {
  std::vector<std::unique_ptr<JwtKey>> all;
  std::string issuer;
  std::string audience;

  /// Gives the index of the key that made it.
  [[nodiscard]] tl::expected<std::size_t, std::string> check_signature(
      const Json& header, std::string_view message, std::string_view signature) const {
    if (header.contains("crit")) {
      return refusal("The token needs an extension that this server lacks.");
    }
    bool suited = false;
    for (std::size_t key = 0; key < all.size(); ++key) {
      if (all[key]->algorithm() != text_of(member(header, "alg"))) continue;
      if (all[key]->verifies(message, signature)) return key;
      suited = true;
    }
    return refusal(suited ? "The token's signature is wrong."
                          : "This server has no key for the token's algorithm.");
  }
};

bool is_subject(std::string_view text) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
  return !text.empty() && text.size() <= longest_subject && is_utf8(text) &&
         std::ranges::none_of(text, is_control);
}

std::vector<std::string> JwtVerifier::keys() const {
  std::vector<std::string> keys;
  keys.reserve(keys_->all.size());
  for (const auto& key : keys_->all) {
    keys.push_back(keys_->issuer + '\n' + keys_->audience + '\n' + key->material());
  }
  return keys;
}

tl::expected<JwtVerifier, std::string> JwtVerifier::create(const JwtRules& rules) {
  auto keys = std::make_shared<Keys>(Keys{.issuer = rules.issuer, .audience = rules.audience});
  try {
    if (!rules.secret.empty()) keys->all.push_back(shared_key(rules.secret));
    for (const auto& pem : rules.public_keys) keys->all.push_back(read_public_key(pem));
  } catch (const std::runtime_error& error) {
    return refusal(error.what());
  }
  if (!keys->all.empty() && (rules.issuer.empty() || rules.audience.empty())) {
    return refusal("auth.jwt_issuer and auth.jwt_audience can't be empty: tokens must name both.");
  }
  return JwtVerifier{std::move(keys)};
}

tl::expected<Claims, std::string> JwtVerifier::verify(std::string_view token, Time now) const {
  constexpr std::string_view malformed = "The token isn't a well-formed JWT.";
  if (keys_->all.empty()) return refusal("This server isn't set up for signing in with a token.");
  if (token.size() > longest_jwt) {
    return refusal("The token is longer than " + std::to_string(longest_jwt) + " bytes.");
  }
  if (std::ranges::count(token, '.') != 2) return refusal(malformed);

  const auto message = token.substr(0, token.rfind('.'));
  const auto header = decode_object(message.substr(0, message.find('.')));
  const auto signature = from_base64url(token.substr(message.size() + 1));
  if (header.is_null() || !signature) return refusal(malformed);
  const auto key = keys_->check_signature(header, message, *signature);
  if (!key) return refusal(key.error());

  const auto payload = decode_object(message.substr(message.find('.') + 1));
  if (payload.is_null()) return refusal(malformed);
  if (const auto fault = check_times(payload, now)) return refusal(*fault);
  if (text_of(member(payload, "iss")) != keys_->issuer) {
    return refusal("The token isn't from the issuer that this server trusts.");
  }
  if (!is_for(member(payload, "aud"), keys_->audience)) {
    return refusal("The token's audience isn't this server.");
  }
  auto claims = read_claims(payload);
  if (claims) claims->key = *key;
  return claims;
}

tl::expected<std::string, std::string> make_jwt(
    const JwtRules& rules, const Claims& claims, Time expiry,
    const std::optional<std::filesystem::path>& private_key) {
  Json payload{{"iss", rules.issuer},
               {"aud", rules.audience},
               {"exp", std::chrono::ceil<std::chrono::seconds>(expiry.time_since_epoch()).count()},
               {"sub", claims.subject},
               {"role", name_of(claims.role)}};
  if (claims.name) payload["name"] = *claims.name;
  try {
    const auto content = payload.dump();
    if (const auto sound = read_claims(payload); !sound) return refusal(sound.error());
    const auto key = private_key ? read_private_key(*private_key) : shared_key(rules.secret);
    const Json header{{"alg", key->algorithm()}, {"typ", "JWT"}};
    const auto message = to_base64url(header.dump()) + '.' + to_base64url(content);
    return message + '.' + to_base64url(key->sign(message));
  } catch (const Json::type_error&) {
    return refusal("A token's text must be UTF-8.");
  } catch (const std::runtime_error& error) {
    return refusal(error.what());
  }
}

}  // namespace plaza::identity
