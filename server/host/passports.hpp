#pragma once

#include <optional>
#include <string>

#include "auth/jwt.hpp"
#include "auth/secrets.hpp"
#include "host/outcome.hpp"

namespace plaza::host {

/// What a token proves.
struct Passport {
  /// Empty for the admin token, which is nobody's.
  std::string person;
  /// A member's, which they can't change here.
  std::optional<std::string> name;
  protocol::Role role = protocol::Role::visitor;
};

/// What a resume secret was made for.
struct Stub {
  protocol::PlayerId player{};
  std::string person;
  /// What a member's JWT said, which may have expired by the time that they resume.
  protocol::Role role = protocol::Role::visitor;
  bool name_is_given = false;
};

/// Makes and checks tokens. They are signed, so nothing is kept of them. Safe from any thread.
class Passports {
 public:
  Passports(std::string admin_token, auth::JwtVerifier members, std::string_view signing_key)
      : admin_token_{std::move(admin_token)}, members_{std::move(members)}, signer_{signing_key} {}

  /// Takes the admin token, a guest's token or a JWT.
  [[nodiscard]] Outcome<Passport> check(std::string_view token) const;
  [[nodiscard]] std::string guest_token(const std::string& person) const;

  [[nodiscard]] std::string resume_secret(const Stub& stub) const;
  [[nodiscard]] std::optional<Stub> check_resume(std::string_view secret) const;

 private:
  std::string admin_token_;
  auth::JwtVerifier members_;
  auth::Signer signer_;
};

[[nodiscard]] std::string new_guest();
[[nodiscard]] bool is_member(std::string_view person);

}  // namespace plaza::host
