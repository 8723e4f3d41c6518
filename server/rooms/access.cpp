#include "rooms/access.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace plaza::rooms {
namespace {

enum class Barrier { none, no_guests, members, password };

Barrier barrier_for(const identity::Principal& who, const RoomSummary& room,
                    const settings::Auth& auth) {
  if (who.inside == room.ref || who.role >= identity::Role::moderator) return Barrier::none;
  if (!check_guest(who, auth)) return Barrier::no_guests;
  switch (room.access) {
    case settings::Access::open:
      return Barrier::none;
    case settings::Access::members:
      return who.is_known() ? Barrier::none : Barrier::members;
    case settings::Access::password:
      break;
  }
  return std::ranges::count(who.keys, room.password_key) > 0 ? Barrier::none : Barrier::password;
}

}  // namespace

bool may_enter(const identity::Principal& who, const RoomSummary& room,
               const settings::Auth& auth) {
  return barrier_for(who, room, auth) == Barrier::none;
}

Result<> check_entry(const identity::Principal& who, const RoomSummary& room,
                     const settings::Auth& auth) {
  const auto refusal = [&](ErrorCode code, const char* why) {
    return refused(code, "The room " + protocol::quote(room.name) + why);
  };
  switch (barrier_for(who, room, auth)) {
    case Barrier::none:
      return {};
    case Barrier::no_guests:
      return check_guest(who, auth);
    case Barrier::members:
      return refusal(ErrorCode::members_only, " is for members only.");
    case Barrier::password:
      break;
  }
  return refusal(ErrorCode::password, " needs a password.");
}

bool may_knock(const identity::Principal& who, const RoomSummary& room,
               const settings::Auth& auth) {
  const auto barrier = barrier_for(who, room, auth);
  return barrier == Barrier::none || barrier == Barrier::password;
}

}  // namespace plaza::rooms
