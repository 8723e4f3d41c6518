// What hosts see of rooms, and do to them.

#include "api/bodies.hpp"
#include "api/route.hpp"
#include "settings/table.hpp"

namespace plaza::api {
namespace {

struct SeenPlayer {
  protocol::Player player;
  std::string person;
  bool connected = false;

  static void fields(auto& self, auto&& field) {
    protocol::Player::fields(self.player, field);
    field("person", self.person);
    field("connected", self.connected);
  }
};

Answer list_players(Call& call) {
  const auto room = call.host.rooms().get(call.names[0]);
  if (!room) co_return refused(room);
  auto& live = *(*room)->live;
  std::vector<SeenPlayer> players;
  co_await run_on(live.strand(), [&] {
    for (const auto& [id, player] : live.rules().players()) {
      players.push_back({player.on_wire(), player.identity.person});
    }
  });
  std::ranges::sort(players, {}, [](const SeenPlayer& seen) { return seen.player.id; });
  for (auto& seen : players) {
    const auto presence = call.host.roster().find(seen.player.id);
    seen.connected = presence && presence->link;
  }
  co_return json_text(json_object([&](auto& field) {
    field("now", host::now());
    field("players", players);
  }));
}

Answer heat_map(Call& call) {
  const auto room = call.host.rooms().get(call.names[0]);
  if (!room) co_return refused(room);
  auto& live = *(*room)->live;
  const auto heat = co_await ask(live.strand(), [&] { return live.rules().heat(host::now()); });
  co_return json_text(json_object([&](auto& field) {
    field("square", heat.square());
    field("columns", heat.columns());
    field("counts", heat.counts());
  }));
}

Response settings_of(const host::Layout& layout) {
  return json_text(json_objects(layout.given, [](auto& field, const auto& entry) {
    const auto& setting = *settings::find_setting(entry.first);
    const settings::Given& given = entry.second;
    field("key", setting.key);
    field("value", setting.secret && !given.text.empty() ? "(hidden)" : given.text);
    field("origin", given.origin);
    field("help", setting.help);
    field("secret", setting.secret);
  }));
}

Answer show_settings(Call& call) { co_return settings_of(*call.layout); }

Answer change_settings(Call& call) {
  const auto& id = call.names[0];
  const auto changes = read_settings(call.request.body);
  if (!changes) co_return refused(changes);
  const auto changed = co_await call.host.rooms().configure(id, *changes);
  if (!changed) co_return refused(changed);

  std::string detail;
  for (const auto& [key, text] : *changes) {
    const auto* setting = settings::find_setting(key);
    if (setting == nullptr) continue;
    detail.append(detail.empty() ? "" : ", ").append(key).append("=");
    detail += !text ? "(default)" : setting->secret ? "(hidden)" : *text;
  }
  std::ignore = co_await call.host.moderation().audit(call.visitor, "settings", id, detail);
  co_return call.host.rooms().get(id).map(
      [](const auto& room) { return settings_of(*room->layout); });
}

Answer upload_room(Call& call) {
  const auto& id = call.names[0];
  auto upload = co_await ask(call.workshop.bodies, [&] { return read_upload(call.request.body); });
  if (!upload) co_return refused(upload);
  const auto map = upload->map;
  const bool is_new = !call.host.rooms().find(id);
  const auto warnings = co_await call.host.sources().upload(id, std::move(*upload));
  if (!warnings) co_return refused(warnings);

  std::ignore = co_await call.host.moderation().audit(call.visitor, "upload", id, map);
  const auto json = json_object([&](auto& field) {
    field("id", id);
    field("warnings", *warnings);
  });
  co_return json_text(json, is_new ? 201 : 200);
}

Answer remove_room(Call& call) {
  const auto& id = call.names[0];
  const auto removed = co_await call.host.sources().remove_upload(id);
  if (!removed) co_return refused(removed);
  call.host.admission().evacuate(id);
  std::ignore = co_await call.host.moderation().audit(call.visitor, "remove", id, "");
  co_return done(removed);
}

Answer announce(Call& call) {
  const auto given = read_announcement(call.request.body);
  if (!given) co_return refused(given);
  co_return done(co_await call.host.moderation().announce(call.visitor, given->text, given->room));
}

}  // namespace

std::span<const Route> room_admin_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/rooms/{}/players", Need::moderate, list_players},
      Route{"GET", "/api/rooms/{}/heat", Need::moderate, heat_map},
      Route{"GET", "/api/rooms/{}/settings", Need::administer, show_settings},
      Route{"PATCH", "/api/rooms/{}/settings", Need::administer, change_settings, Body::small},
      Route{"PUT", "/api/rooms/{}", Need::administer, upload_room, Body::upload},
      Route{"DELETE", "/api/rooms/{}", Need::administer, remove_room},
      Route{"POST", "/api/announcements", Need::administer, announce, Body::small},
  };
  return routes;
}

}  // namespace plaza::api
