#include "rooms/access.hpp"

#include <algorithm>

namespace plaza::rooms {

Result<> check_entry(const identity::Principal& who, const RoomDefinition& room,
                     const settings::Auth& auth) {
  if (who.inside == room.ref || who.role >= identity::Role::moderator) return {};
  if (auto allowed = check_guest(who, auth); !allowed) return allowed;

  const auto refusal = [&](ErrorCode code, const char* why) {
    return refused(code, "The room " + protocol::quote(room.settings.name) + why);
  };
  switch (room.settings.access) {
    case settings::Access::open:
      return {};
    case settings::Access::members:
      if (who.is_known()) return {};
      return refusal(ErrorCode::members_only, " is for members only.");
    case settings::Access::password:
      break;
  }
  if (std::ranges::count(who.keys, room.password_key) > 0) return {};
  return refusal(ErrorCode::password, " needs a password.");
}

bool may_knock(const identity::Principal& who, const RoomDefinition& room,
               const settings::Auth& auth) {
  const auto entry = check_entry(who, room, auth);
  return entry || entry.error().code == ErrorCode::password;
}

}  // namespace plaza::rooms
