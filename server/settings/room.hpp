#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text.hpp"
#include "settings/settings.hpp"

namespace plaza::settings {

using TextByKey = std::map<std::string, std::string, std::less<>>;

struct ForRoom {
  RoomSettings settings;
  /// The value of each key that a room can have, with its origin.
  GivenByKey given;
  /// For values that were passed over.
  std::vector<std::string> warnings;
};

/// One room's settings. The later of these wins: the server's own, the map's properties,
/// rooms.ID.KEY, and what an admin stored.
[[nodiscard]] ForRoom for_room(const Settings& server, std::string_view id,
                               const TextByKey& map_properties = {}, const TextByKey& stored = {});

/// Why an admin can't store this for a room, if there is a reason.
[[nodiscard]] protocol::Fault check_room_setting(std::string_view key, std::string_view text);

/// The room's own room.access or room.password, from the host's settings. Null if it has neither.
[[nodiscard]] const Given* lock_given_for(const Settings& server, std::string_view key);

}  // namespace plaza::settings
