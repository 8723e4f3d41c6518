// The settings that can change while the server runs: a room's, and the site's.

#include <fmt/format.h>

#include "api/bodies.hpp"
#include "api/route.hpp"
#include "settings/table.hpp"

namespace plaza::api {
namespace {

using identity::Role;

bool may_change(const Call& call, std::string_view key) {
  const auto& who = call.principal;
  const auto* setting = settings::find_setting(key);
  const bool is_moderators = setting != nullptr && setting->editor == settings::Editor::moderator;
  if (who.role >= (is_moderators ? Role::moderator : Role::admin)) return true;
  const bool is_owners = key == "room.name" || key == "room.access" || key == "room.password" ||
                         (key == "room.listed" && who.is_known());
  return is_owners && call.room && call.room->summary->is_owned_by(who.person);
}

Result<> check_may_change(const Call& call, const store::SettingChanges& changes) {
  for (const auto& [key, text] : changes) {
    if (!may_change(call, key)) return identity::check_role(call.principal.role, Role::admin);
  }
  // A hash says how much time and memory it takes to check.
  const auto password = changes.find("room.password");
  if (password != changes.end() && password->second.value_or("").starts_with("$argon2") &&
      call.principal.role < Role::admin) {
    return refused(ErrorCode::forbidden,
                   "Give the password itself. Only an admin can give a hash.");
  }
  const auto name = changes.find("room.name");
  if (name == changes.end()) return {};
  return check_owner_may_write(call, name->second.value_or(""));
}

HttpResponse list_of_settings(const Call& call, settings::GivenByKey given) {
  std::erase_if(given, [&](auto& entry) { return !may_change(call, entry.first); });
  return json_text(json_objects(given, [](auto& field, const auto& entry) {
    const auto& setting = *settings::find_setting(entry.first);
    const settings::Given& value = entry.second;
    const auto text = value.items ? fmt::format("{}", fmt::join(*value.items, ", ")) : value.text;
    field("key", setting.key);
    field("value", setting.secret && !text.empty() ? "(hidden)" : text);
    field("origin", value.origin);
    field("help", setting.help);
    field("secret", setting.secret);
  }));
}

HttpResponse settings_of(const Call& call, const rooms::RoomDefinition& room) {
  const auto site = call.services.site.state();
  auto given = room.given;
  const auto inherit = [&](const std::string& key) {
    given[key] = site->settings.given.at(key);
    if (given[key].origin == "admin") given[key].origin = "site";
  };
  if (!room.settings.chat.whispers) inherit("chat.whispers");
  if (!room.settings.chat.slow) inherit("chat.slow_seconds");
  return list_of_settings(call, std::move(given));
}

Answer show_room_settings(Call& call) { co_return settings_of(call, *call.room); }

Answer change_room_settings(Call& call) {
  const auto changes = read_settings(call.request.body);
  if (!changes) co_return refused(changes);
  const rooms::RoomEditor::Authorize authorize = [&]() -> Async<Result<>> {
    const auto allowed = co_await call.authorize();
    co_return allowed ? check_may_change(call, *changes) : allowed;
  };
  if (auto allowed = check_may_change(call, *changes); !allowed) co_return refused(allowed);
  if (const auto allowed = count_against_owner(call, identity::AddressLimit::own_rooms); !allowed)
    co_return refused(allowed);
  const auto room = co_await call.services.editor.configure(call.names[0], *changes, authorize);
  if (!room) co_return refused(room);
  co_await publish(call, "settings", described(*changes));
  co_return settings_of(call, **room);
}

Answer show_site_settings(Call& call) {
  co_return list_of_settings(call, call.services.site.state()->settings.given);
}

/// Waits for a change to the site, and has every node show it.
Async<Result<>> spread(Call& call, Async<Result<>> change, const store::AuditEntry& act) {
  const auto changed = co_await std::move(change);
  if (!changed) co_return changed;
  social::log_act(act);
  co_await call.services.placement.spread_changes();
  co_return changed;
}

Answer change_site_settings(Call& call) {
  const auto changes = read_settings(call.request.body);
  if (!changes) co_return refused(changes);
  if (auto allowed = check_may_change(call, *changes); !allowed) co_return refused(allowed);
  const auto act =
      call.services.audit.entry(call.principal, "settings", "", "", described(*changes));
  const auto changed = co_await spread(call, call.services.site.change(*changes, act), act);
  if (!changed) co_return refused(changed);
  co_return co_await show_site_settings(call);
}

Answer change_logo(Call& call) {
  std::optional<std::string> picture;
  if (call.request.method == "PUT") picture = std::move(call.request.body);
  const auto act = call.services.audit.entry(call.principal, "settings", "", "",
                                             picture ? "site.logo" : "site.logo=(default)");
  co_return done(co_await spread(call, call.services.site.set_logo(std::move(picture), act), act));
}

}  // namespace

std::span<const Route> setting_routes() {
  static constexpr std::array routes{
      or_owner({"GET", "/api/rooms/{}/settings", Need::moderator, At::room, show_room_settings}),
      or_owner({"PATCH", "/api/rooms/{}/settings", Need::moderator, At::room, change_room_settings,
                Body::settings}),
      Route{"GET", "/api/site/settings", Need::moderator, At::node, show_site_settings},
      Route{"PATCH", "/api/site/settings", Need::moderator, At::node, change_site_settings,
            Body::settings},
      Route{"PUT", "/api/site/logo", Need::admin, At::node, change_logo, Body::logo},
      Route{"DELETE", "/api/site/logo", Need::admin, At::node, change_logo},
  };
  return routes;
}

}  // namespace plaza::api
