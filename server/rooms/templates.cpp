#include "rooms/templates.hpp"

#include <fmt/format.h>

#include "identity/secrets.hpp"
#include "rooms/access.hpp"
#include "rooms/room_plan.hpp"
#include "telemetry/log.hpp"

namespace plaza::rooms {

std::string shipped_key(std::string_view name) { return '/' + room_key(name); }

std::string copy_id(std::string_view template_id, std::string_view secret) {
  constexpr std::size_t longest_stem = 11;
  constexpr std::size_t secret_bytes = 10;
  if (template_id.starts_with(shipped_prefix)) template_id.remove_prefix(shipped_prefix.size());
  auto stem = room_key(template_id).substr(0, longest_stem);
  if (protocol::check_slug(stem)) stem = "room";
  if (!stem.ends_with('-')) stem += '-';
  return stem + identity::to_hex(identity::sha256(secret).substr(0, secret_bytes));
}

SummaryPtr summarize_copy(const settings::Settings& server, const RoomRef& room,
                          const settings::TextByKey& stored, const store::TextByKey& places,
                          const store::Copy& copy) {
  const auto own = settings::for_room(server, room.key, {}, stored);
  return summarize(room.key, room.incarnation, own.settings, true, doors_to({}, places), true,
                   copy);
}

ShippedTemplates read_templates(const settings::Settings& settings) {
  ShippedTemplates templates;
  std::error_code no_folder;
  for (const auto& file :
       std::filesystem::directory_iterator{settings.paths.templates, no_folder}) {
    const auto& path = file.path();
    if (path.extension() != ".tmj" && path.extension() != ".tmx") continue;
    auto map = maps::load_map(path, settings.room.map);
    if (!map) {
      telemetry::log(telemetry::Level::warning, "template skipped",
                     {{"cause", map.error().message}});
      continue;
    }
    const auto key = shipped_key(path.stem().string());
    const auto source = std::make_shared<Source>(
        Source{std::move(*map), path, nullptr, settings.room.map, new_revision(), key});
    auto definition = define_room(settings, key, source, {}, {});
    auto summary = std::make_shared<RoomSummary>(*definition.summary);
    summary->id = std::string{shipped_prefix} + key.substr(1);
    if (summary->name == key) summary->name = key.substr(1);
    summary->is_shipped = true;
    definition.summary = std::move(summary);
    templates[key] = std::make_shared<RoomDefinition>(std::move(definition));
  }
  return templates;
}

Result<> check_may_copy(const identity::Principal& who, const RoomSummary& original,
                        const settings::Auth& auth) {
  if (original.is_overflow()) {
    return refused(ErrorCode::bad_message, "That room is an overflow. Copy its template instead.");
  }
  // A copy of a shipped one asks for the server's password when it is entered.
  const bool may_knock_here = original.is_shipped && may_knock(who, original, auth);
  if (auto entry = check_entry(who, original, auth); !entry && !may_knock_here) return entry;
  if (who.role >= identity::Role::builder || original.is_template) return {};
  if (!original.is_shipped) {
    return refused(ErrorCode::forbidden,
                   "That room isn't a template, so only a builder can copy it.");
  }
  if (who.is_known()) return {};
  return refused(ErrorCode::members_only, "Sign in to have a room of your own.");
}

settings::TextByKey settings_for_copy(const settings::Settings& server,
                                      const std::string& template_key, settings::TextByKey stored) {
  if (const auto hosts = server.given_by_room.find(template_key);
      hosts != server.given_by_room.end()) {
    for (const auto& [key, given] : hosts->second) {
      stored.try_emplace(
          key, given.items ? fmt::format("{}", fmt::join(*given.items, ", ")) : given.text);
    }
  }
  std::erase_if(stored, [](const auto& setting) { return is_of_the_map(setting.first); });
  stored["room.access"] = "open";
  for (const auto* key : {"room.password", "room.requires"}) stored[key] = "";
  for (const auto* key : {"room.template", "room.overflow"}) stored[key] = "false";
  return stored;
}

void lay_over(const StoredState& original, const settings::Settings& server,
              StoredState& overflow) {
  overflow.edits = std::make_shared<Edits>(original.edits->with(overflow.edits->list()));
  if (overflow.places->empty()) {
    overflow.places = original.places;
  } else {
    const auto places = std::make_shared<store::TextByKey>(*overflow.places);
    places->insert(original.places->begin(), original.places->end());
    overflow.places = places;
  }
  overflow.settings.merge(settings_for_copy(server, overflow.copy.value().of, original.settings));
}

}  // namespace plaza::rooms
