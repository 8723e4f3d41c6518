#include "settings/room.hpp"

#include "core/text.hpp"
#include "settings/table.hpp"
#include "settings/values.hpp"

namespace plaza::settings {

ForRoom for_room(const Settings& server, std::string_view id, const TextByKey& map_properties,
                 const TextByKey& stored) {
  ForRoom room;
  Settings settings{.room = server.room};
  for (const auto& [key, given] : server.given) {
    if (find_setting(key)->reach != Reach::server) settings.given.emplace(key, given);
  }
  const auto give = [&](std::string_view key, const Given& given, Reach needed) {
    const auto* setting = find_setting(key);
    if (setting == nullptr || setting->reach < needed) return;
    if (auto fault = assign(settings, *setting, given)) room.warnings.push_back(std::move(*fault));
  };

  for (const auto& [name, text] : map_properties) {
    const auto key = ascii_lower(name);
    const Given given{.text = text, .origin = "map property"};
    give(key, given, Reach::map);
    if (key == "name") give("room.name", given, Reach::room);
  }
  const auto own = server.given_by_room.find(ascii_lower(id));
  const bool has_own = own != server.given_by_room.end();
  for (const auto& [key, given] : has_own ? own->second : GivenByKey{})
    give(key, given, Reach::room);
  for (const auto& [key, text] : stored) give(key, {.text = text, .origin = "admin"}, Reach::room);

  room.settings = std::move(settings.room);
  room.given = std::move(settings.given);
  if (room.settings.name.empty()) room.settings.name = id;
  // Whoever gives a password means it to be asked for, unless they open this very room.
  const bool own_access =
      stored.contains("room.access") || (has_own && own->second.contains("room.access"));
  if (!room.settings.password.empty() && room.settings.access == Access::open && !own_access) {
    room.settings.access = Access::password;
    room.given["room.access"] = {.text = "password", .origin = "room.password"};
  }
  return room;
}

protocol::Fault check_room_setting(std::string_view key, std::string_view text) {
  const auto* setting = find_setting(key);
  if (setting == nullptr) {
    return fmt::format("There is no setting {}. Did you mean {}?",
                       protocol::quote(key.substr(0, 100)), nearest_key(key.substr(0, 100)));
  }
  if (setting->reach == Reach::server) {
    return fmt::format("{} holds for the whole server, not for one room.", key);
  }
  Settings trial;
  return assign(trial, *setting, {.text = std::string{text}, .origin = "Not stored"});
}

}  // namespace plaza::settings
