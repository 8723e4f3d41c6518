#pragma once

// Who is asking, and what their role allows. Sockets and routes both ask here.

#include <string>
#include <vector>

#include "core/client.hpp"
#include "core/result.hpp"
#include "settings/settings.hpp"
#include "store/records.hpp"

namespace plaza::identity {

using protocol::Role;

/// The person whom the admin token stands for.
inline constexpr std::string_view admin_person = "admin";
/// What stands before a service token's name, where a person's id would be.
inline constexpr std::string_view service_prefix = "service:";

[[nodiscard]] inline bool is_service(std::string_view person) {
  return person.starts_with(service_prefix);
}
[[nodiscard]] std::string new_guest();
[[nodiscard]] bool is_guest(std::string_view person);
[[nodiscard]] bool is_member(std::string_view person);
/// Whether this can be the `sub` of a token.
[[nodiscard]] bool is_subject(std::string_view text);
/// Refuses an id that nobody can have.
[[nodiscard]] Result<> check_person_id(std::string_view person);

/// What a token proves. It gives no rights by itself: the person's owner turns it into a Principal.
struct Credentials {
  std::string person;
  /// The digest of a resume secret, or of a service token. Empty for any other token.
  std::string session;
  /// That of a sign-in has only its digest, until the owner has looked the rest up.
  store::Voucher voucher;
  /// Where the voucher gives one.
  std::string name;

  /// Whether it is neither a resume secret nor a sign-in, which both came of a token.
  [[nodiscard]] bool is_token() const { return session.empty() && voucher.sign_in.empty(); }
};

/// Whoever makes a request.
struct Actor {
  std::optional<Credentials> credentials;
  ClientAddress address;
};

/// What is known of an actor at one moment. Don't keep it across a wait.
struct Principal {
  /// Empty for someone without a token.
  std::string person;
  std::string name;
  Role role = Role::visitor;
  /// One for each room whose password they have given during this stay.
  std::vector<std::string> keys;
  RoomRef inside;
  store::Tags tags;
  std::string look;
  bool findable = true;
  /// Their name is their token's.
  bool name_given = false;
  /// Of the sign-in that they have come by, if that has an end.
  std::optional<Time> signed_in_until;
  /// What a back end has set. They open places of the room that they are inside, and nothing else.
  store::Tags lent_tags;
  /// A service's: see store::Service.
  std::vector<std::string> rooms;
  /// What they are told when they speak, while they are muted.
  std::optional<Error> mute;

  /// A guest who was given a role is known to the host, as a member is.
  [[nodiscard]] bool is_known() const { return is_member(person) || role > Role::visitor; }
};

[[nodiscard]] Result<> check_role(Role role, Role least);
/// Moderators act only on those below them, admins on anyone but themselves.
[[nodiscard]] Result<> check_rank(const Principal& actor, const std::string& person, Role role);
/// Whether they may be on this server at all.
[[nodiscard]] Result<> check_guest(const Principal& principal, const settings::Auth& auth);

}  // namespace plaza::identity
