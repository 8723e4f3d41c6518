#include "host/access.hpp"

#include <algorithm>

namespace plaza::host {
namespace {

Role least_role(Permission permission) {
  switch (permission) {
    case Permission::build:
      return Role::builder;
    case Permission::moderate:
      return Role::moderator;
    case Permission::administer:
      break;
  }
  return Role::admin;
}

/// A guest who was given a role is known to the host, as a member is.
bool is_known(const Visitor& visitor) { return visitor.member || visitor.role > Role::visitor; }

}  // namespace

Outcome<> check_permission(const Visitor& visitor, Permission permission) {
  if (visitor.role >= least_role(permission)) return {};
  return refused(ErrorCode::forbidden,
                 "That needs the role " + std::string{name_of(least_role(permission))} + '.');
}

Outcome<> check_rank(const Visitor& actor, const std::string& person, Role role) {
  if (actor.person == person)
    return refused(ErrorCode::forbidden, "You can't do that to yourself.");
  if (actor.role > role || actor.role == Role::admin) return {};
  return refused(ErrorCode::forbidden, "That person's role is as high as yours, or higher.");
}

Outcome<> check_guest(const Visitor& visitor, const settings::Auth& auth) {
  if (auth.guests || is_known(visitor)) return {};
  return refused(ErrorCode::forbidden, "This server takes no guests. Sign in on its own site.");
}

Outcome<> check_entry(const Visitor& visitor, const Layout& room, const settings::Auth& auth) {
  if (visitor.room == room.id || check_permission(visitor, Permission::moderate)) return {};
  if (auto allowed = check_guest(visitor, auth); !allowed) return allowed;

  const auto name = protocol::quote(room.settings.name);
  if (room.settings.access == settings::Access::members && !is_known(visitor)) {
    return refused(ErrorCode::members_only, "The room " + name + " is for members only.");
  }
  if (room.settings.access == settings::Access::password &&
      std::ranges::count(visitor.keys, room.password_hash) == 0) {
    return refused(ErrorCode::password, "The room " + name + " needs a password.");
  }
  return {};
}

}  // namespace plaza::host
