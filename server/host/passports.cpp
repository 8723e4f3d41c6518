#include "host/passports.hpp"

#include <algorithm>
#include <sstream>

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
  if (std::ranges::count(token, '.') != 2) {
    return refused(ErrorCode::bad_token, "That is neither the admin token nor a JWT.");
  }
  auto claims = members_.verify(token, now());
  if (!claims) return refused(ErrorCode::bad_token, std::move(claims.error()));
  return Passport{std::string{store::member_prefix} + claims->subject, claims->name, claims->role};
}

std::string Passports::guest_token(const std::string& person) const {
  return signer_.sign(for_guest, person);
}

std::string Passports::resume_secret(const Stub& stub) const {
  std::ostringstream content;
  content << static_cast<std::int64_t>(stub.player) << ' ' << static_cast<int>(stub.role) << ' '
          << stub.name_is_given << ' ' << stub.person;
  return signer_.sign(for_resume, content.str());
}

std::optional<Stub> Passports::check_resume(std::string_view secret) const {
  const auto content = signer_.verify(for_resume, secret);
  if (!content) return std::nullopt;
  std::istringstream fields{*content};
  std::int64_t player = 0;
  int role = 0;
  bool name_is_given = false;
  (fields >> player >> role >> name_is_given).ignore();
  return Stub{protocol::PlayerId{player}, content->substr(fields.tellg()),
              static_cast<protocol::Role>(role), name_is_given};
}

}  // namespace plaza::host
