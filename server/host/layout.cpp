#include "host/layout.hpp"

#include <algorithm>
#include <cmath>

#include "auth/password.hpp"
#include "host/clock.hpp"
#include "protocol/codec.hpp"
#include "protocol/json_writer.hpp"
#include "telemetry/log.hpp"

namespace plaza::host {
namespace {

/// So that the first to arrive stands in the middle.
std::vector<Tile> middle_first(std::vector<Tile> tiles) {
  double x = 0;
  double y = 0;
  for (const Tile tile : tiles) {
    x += tile.x / static_cast<double>(tiles.size());
    y += tile.y / static_cast<double>(tiles.size());
  }
  std::ranges::stable_sort(tiles, {},
                           [&](Tile tile) { return std::hypot(tile.x - x, tile.y - y); });
  return tiles;
}

world::Plan plan_of(const Layout& layout, Millis keep_chat) {
  const auto& map = layout.source->map;
  const auto& settings = layout.settings;
  world::Plan plan{.rules = {settings.speed, settings.terrain, settings.spread, settings.budget,
                             settings.nearby_tiles, keep_chat},
                   .spawn = middle_first(map.spawn)};
  for (const auto& [name, tiles] : map.entries) plan.entries[name] = middle_first(tiles);
  for (const auto& door : map.doors) {
    const world::Destination destination{door.room.empty() ? layout.id : door.room, door.entry};
    for (const Tile tile : door.tiles) plan.doors[tile] = destination;
  }
  for (const auto& seat : map.seats) plan.seats[seat.tile] = seat.facing;
  for (std::size_t area = 0; area < map.quiet_areas.size(); ++area) {
    for (const Tile tile : map.quiet_areas[area].tiles) plan.quiet_areas[tile] = area;
  }
  return plan;
}

std::string hash_of_password(const Layout& layout, const Layout* earlier) {
  const auto& password = layout.settings.password;
  if (password.empty() || auth::is_password_hash(password)) return password;
  // Those who gave the password are known by its hash, so it must outlast a reload.
  if (earlier != nullptr && earlier->settings.password == password) return earlier->password_hash;
  return auth::hash_password(password);
}

double factor_after(const store::TileEdit& edit, Tile tile, const maps::Map& map) {
  if (edit.blocked.value_or(!map.grid.walkable(tile))) return nav::blocked;
  if (edit.cost) return *edit.cost;
  if (map.grid.walkable(tile)) return map.grid.factor(tile);
  return map.factors_under_walls.at(tile.y * map.grid.width() + tile.x);
}

protocol::EditedTile edited_tile(const store::TileEdit& edit, const Layout& layout) {
  const Tile tile = layout.from_tiled(edit.at);
  return {tile, factor_after(edit, tile, layout.source->map), edit.blocked, edit.cost,
          edit.furniture};
}

std::vector<protocol::EditedTile> edits_on_map(const Layout& layout) {
  std::vector<protocol::EditedTile> tiles;
  for (const auto& [key, edit] : *layout.edits) {
    if (layout.source->map.grid.contains(layout.from_tiled(edit.at))) {
      tiles.push_back(edited_tile(edit, layout));
    }
  }
  return tiles;
}

std::vector<nav::TileChange> changes_of(std::span<const protocol::EditedTile> tiles) {
  std::vector<nav::TileChange> changes;
  for (const auto& tile : tiles) changes.push_back({tile.at, tile.factor});
  return changes;
}

Outcome<> check_edit(const protocol::TileEdit& edit, const nav::Grid& grid) {
  const auto tile = "Tile " + std::to_string(edit.at.x) + ',' + std::to_string(edit.at.y);
  if (!grid.contains(edit.at)) {
    return refused(ErrorCode::out_of_bounds, tile + " is outside the room, which ends at " +
                                                 std::to_string(grid.width() - 1) + ',' +
                                                 std::to_string(grid.height() - 1) + '.');
  }
  if (!edit.blocked.given && !edit.cost.given && !edit.furniture.given) {
    return refused(ErrorCode::bad_message, tile + " needs blocked, cost or furniture.");
  }
  const double cost = edit.cost.value.value_or(1);
  if (cost < nav::lowest_factor || cost > nav::highest_factor) {
    return refused(ErrorCode::bad_message, tile + ": a cost must be from 0.1 to 100.");
  }
  if (const auto fault = protocol::check_slug(edit.furniture.value.value_or(""))) {
    return refused(ErrorCode::bad_message, tile + ": furniture " + *fault + '.');
  }
  return {};
}

}  // namespace

Tile Layout::to_tiled(Tile tile) const {
  return {tile.x + source->map.origin.x, tile.y + source->map.origin.y};
}

Tile Layout::from_tiled(Tile tile) const {
  return {tile.x - source->map.origin.x, tile.y - source->map.origin.y};
}

std::string Layout::welcome_json(protocol::RequestId re, protocol::Welcome welcome) const {
  const auto& grid = snapshot.grid();
  welcome.room = {id, settings.name, grid.width(), grid.height(), settings.speed, source->revision};
  std::string json;
  protocol::write_event(json, {re, std::move(welcome)});
  // No text can look like this, since its quotes would be escaped.
  constexpr std::string_view no_edits = R"("edits":[])";
  return json.replace(json.find(no_edits) + no_edits.size() - 2, 2, *edits_json);
}

Layout make_layout(const settings::Settings& server, std::string id,
                   std::shared_ptr<const Source> source, settings::TextByKey stored,
                   std::shared_ptr<const Edits> edits, const Layout* earlier) {
  auto room = settings::for_room(server, id, source->map.properties, stored);
  for (const auto& warning : room.warnings) {
    telemetry::log(telemetry::Level::warning, "setting ignored",
                   {{"room", id}, {"cause", warning}});
  }
  const nav::Snapshot unedited{source->map.grid, room.settings.method};
  Layout layout{.id = std::move(id),
                .source = std::move(source),
                .stored = std::move(stored),
                .settings = std::move(room.settings),
                .given = std::move(room.given),
                .edits = std::move(edits),
                .snapshot = unedited,
                .version = earlier == nullptr ? 0 : earlier->version + 1};
  layout.edits_json = std::make_shared<std::string>(protocol::to_json(edits_on_map(layout)));
  layout.password_hash = hash_of_password(layout, earlier);
  const std::chrono::duration<double, std::ratio<3600>> keep_chat{server.keep_chat_hours};
  layout.plan = std::make_shared<world::Plan>(plan_of(layout, to_millis(keep_chat)));

  if (earlier != nullptr && earlier->source == layout.source && earlier->edits == layout.edits &&
      earlier->settings.method == layout.settings.method) {
    layout.snapshot = earlier->snapshot;
  } else if (!layout.edits->empty()) {
    layout.snapshot = unedited.edited(changes_of(edits_on_map(layout)));
  }
  return layout;
}

Outcome<EditedLayout> edit_layout(const Layout& layout, std::span<const protocol::TileEdit> edits,
                                  std::size_t most_edited_tiles) {
  Edits touched;
  for (const auto& edit : edits) {
    if (const auto valid = check_edit(edit, layout.snapshot.grid()); !valid) return refused(valid);
    const Tile at = layout.to_tiled(edit.at);
    const auto old = layout.edits->find({at.y, at.x});
    auto& merged = touched
                       .try_emplace({at.y, at.x},
                                    old == layout.edits->end() ? store::TileEdit{at} : old->second)
                       .first->second;
    edit.blocked.apply_to(merged.blocked);
    edit.cost.apply_to(merged.cost);
    edit.furniture.apply_to(merged.furniture);
  }

  EditedLayout edited{layout};
  auto all = std::make_shared<Edits>(*layout.edits);
  for (const auto& [key, edit] : touched) {
    edited.to_store.push_back(edit);
    edited.to_tell.push_back(edited_tile(edit, layout));
    (*all)[key] = edit;
    if (edited.to_tell.back().restored()) all->erase(key);
  }
  if (all->size() > std::max(most_edited_tiles, layout.edits->size())) {
    return refused(ErrorCode::bad_message,
                   "A room can have " + std::to_string(most_edited_tiles) +
                       " edited tiles. Change the map itself, or raise limits.edited_tiles.");
  }
  edited.layout.edits = std::move(all);
  edited.layout.snapshot = layout.snapshot.edited(changes_of(edited.to_tell));
  edited.layout.edits_json =
      std::make_shared<std::string>(protocol::to_json(edits_on_map(edited.layout)));
  ++edited.layout.version;
  return edited;
}

}  // namespace plaza::host
