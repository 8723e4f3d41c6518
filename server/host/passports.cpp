#include "host/passports.hpp"

#include "host/clock.hpp"
#include "store/records.hpp"

namespace plaza::host {
namespace {

constexpr std::string_view for_guest = "guest";
constexpr std::string_view for_resume = "resume";

}  // namespace

std::string new_guest() {
  return std::string{store::guest_prefix} + auth::random_secret().substr(0, 20);
}

bool is_member(std::string_view person) { return person.starts_with(store::member_prefix); }

Outcome<Passport> Passports::check(std::string_view token) const {
  if (auth::same_secret(token, admin_token_)) return Passport{.role = protocol::Role::admin};
  if (token.starts_with(for_guest)) {
    if (auto person = signer_.verify(for_guest, token)) return Passport{std::move(*person)};
    return refused(ErrorCode::bad_token, "That guest token isn't this server's.");
  }
  auto claims = members_.verify(token, now());
  if (!claims) return refused(ErrorCode::bad_token, std::move(claims.error()));
  return Passport{std::string{store::member_prefix} + claims->subject, claims->name, claims->role};
}

std::string Passports::guest_token(const std::string& person) const {
  return signer_.sign(for_guest, person);
}

std::string Passports::resume_secret(const Stub& stub) const {
  return signer_.sign(for_resume,
                      std::to_string(static_cast<std::int64_t>(stub.player)) + ' ' + stub.person);
}

std::optional<Stub> Passports::check_resume(std::string_view secret) const {
  const auto content = signer_.verify(for_resume, secret);
  if (!content) return std::nullopt;
  return Stub{protocol::PlayerId{std::stoll(*content)}, content->substr(content->find(' ') + 1)};
}

}  // namespace plaza::host
