#pragma once

// Who may do what. Sockets and routes both ask here, and nowhere else.

#include <string>
#include <vector>

#include "host/layout.hpp"

namespace plaza::host {

using protocol::Role;

/// What is known of whoever asks.
struct Visitor {
  std::string person;
  std::string name;
  Role role = Role::visitor;
  /// Signed in by the host's site.
  bool member = false;
  /// The hashes of the room passwords that they have given.
  std::vector<std::string> keys;
  /// The room that they are in, if any.
  std::string room;
};

enum class Permission {
  /// Edit tiles.
  build,
  /// Mute, kick and ban; see reports, sanctions and who is where; enter any room.
  moderate,
  /// Rooms and their settings, roles, erasure, announcements, the audit log.
  administer,
};

[[nodiscard]] Outcome<> check_permission(const Visitor& visitor, Permission permission);
/// Moderators act only on those below them, admins on anyone but themselves.
[[nodiscard]] Outcome<> check_rank(const Visitor& actor, const std::string& person, Role role);

/// Whether the visitor may be on this server at all.
[[nodiscard]] Outcome<> check_guest(const Visitor& visitor, const settings::Auth& auth);
/// Whether the visitor may enter a room, and see its map, grid and images.
[[nodiscard]] Outcome<> check_entry(const Visitor& visitor, const Layout& room,
                                    const settings::Auth& auth);

}  // namespace plaza::host
