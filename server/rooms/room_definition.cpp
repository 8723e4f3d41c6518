#include "rooms/room_definition.hpp"

#include <algorithm>

#include "identity/secrets.hpp"
#include "rooms/room_plan.hpp"
#include "telemetry/log.hpp"

namespace plaza::rooms {
namespace {

world::Rules rules_of(const settings::RoomSettings& room, const settings::Settings& server) {
  const std::chrono::duration<double, std::ratio<3600>> keep_chat{server.keep_chat_hours};
  return {room.speed,
          room.terrain,
          room.spread,
          room.budget,
          room.nearby_tiles,
          to_millis(keep_chat),
          room.arrival == settings::Arrival::walk,
          room.crowd,
          server.limits.characters,
          server.voice.mode() != protocol::VoiceMode::off,
          !server.voice.jitsi_url.empty()};
}

/// Whether a newcomer has a step to take, where the grid has room for one.
bool can_leave_spawn(const world::Plan& plan, const nav::Grid& grid) {
  return std::ranges::any_of(plan.spawn, [&](Tile at) {
    return grid.walkable({at.x + 1, at.y}) || grid.walkable({at.x - 1, at.y}) ||
           grid.walkable({at.x, at.y + 1}) || grid.walkable({at.x, at.y - 1}) ||
           grid.width() * grid.height() == 1;
  });
}

double factor_after(const store::TileEdit& edit, Tile tile, const maps::Map& map) {
  if (edit.blocked.value_or(!map.grid.walkable(tile))) return nav::blocked;
  if (edit.cost) return *edit.cost;
  if (map.grid.walkable(tile)) return map.grid.factor(tile);
  return map.factors_under_walls.at(tile.y * map.grid.width() + tile.x);
}

protocol::EditedTile edited_tile(const store::TileEdit& edit, const RoomDefinition& room) {
  const Tile tile = room.from_tiled(edit.at);
  return {tile, factor_after(edit, tile, room.source->map), edit.blocked, edit.cost,
          edit.furniture};
}

EncodedEdits::Describe describer_for(const RoomDefinition& room) {
  return [&room](const store::TileEdit& edit) -> std::optional<protocol::EditedTile> {
    if (!room.source->map.grid.contains(room.from_tiled(edit.at))) return std::nullopt;
    return edited_tile(edit, room);
  };
}

std::vector<nav::TileChange> changes_of(std::span<const store::TileEdit> edits,
                                        const RoomDefinition& room) {
  const auto describe = describer_for(room);
  std::vector<nav::TileChange> changes;
  for (const auto& edit : edits) {
    if (const auto tile = describe(edit)) changes.push_back({tile->at, tile->factor});
  }
  return changes;
}

Result<> check_edit(const protocol::TileEdit& edit, const nav::Grid& grid) {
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

std::string new_revision() { return identity::random_secret().substr(0, 12); }

Tile RoomDefinition::to_tiled(Tile tile) const {
  return {tile.x + source->map.origin.x, tile.y + source->map.origin.y};
}

Tile RoomDefinition::from_tiled(Tile tile) const {
  return {tile.x - source->map.origin.x, tile.y - source->map.origin.y};
}

protocol::RoomInfo RoomDefinition::on_wire() const {
  const auto& grid = snapshot.grid();
  protocol::RoomInfo info{
      id, settings.name, grid.width(), grid.height(), settings.speed, source->revision};
  info.edits = edits_on_wire->whole();
  if (!settings.method.diagonals) info.diagonals = false;
  if (settings.crowd != protocol::Crowd::pass) info.crowd = settings.crowd;
  return info;
}

bool RoomDefinition::is_walked_like(const RoomDefinition& other) const {
  return source == other.source && settings.speed == other.settings.speed &&
         settings.crowd == other.settings.crowd &&
         settings.method.diagonals == other.settings.method.diagonals &&
         *stored.edits == *other.stored.edits;
}

StoredState state_of(const store::StoredRoom& stored) {
  return {stored.stamp, stored.settings, std::make_shared<Edits>(Edits{}.with(stored.edits)),
          std::make_shared<store::TextByKey>(stored.places), stored.copy};
}

RoomDefinition define_room(const settings::Settings& server, std::string id,
                           std::shared_ptr<const Source> source, StoredState stored,
                           const RoomDefinition* earlier, const RoomDefinition* model) {
  auto own = settings::for_room(server, id, source->map.properties, stored.settings);
  for (const auto& warning : own.warnings) {
    telemetry::log(telemetry::Level::warning, "setting ignored",
                   {{"room", id}, {"cause", warning}});
  }

  const nav::Snapshot unedited{source->map.grid, own.settings.method};
  const RoomRef ref{room_key(id), stored.stamp.incarnation};
  RoomDefinition room{.ref = ref,
                      .id = std::move(id),
                      .source = std::move(source),
                      .stored = std::move(stored),
                      .settings = std::move(own.settings),
                      .given = std::move(own.given),
                      .snapshot = unedited};
  const auto alike = [&](const auto& is_alike) {
    const auto fits = [&](const RoomDefinition* other) {
      return other != nullptr && other->source == room.source && is_alike(*other);
    };
    return fits(earlier) ? earlier : fits(model) ? model : nullptr;
  };

  const auto* same_grid = alike([&](const RoomDefinition& other) {
    return other.settings.method == room.settings.method &&
           *other.stored.edits == *room.stored.edits;
  });
  if (same_grid != nullptr) {
    room.stored.edits = same_grid->stored.edits;
    room.edits_on_wire = same_grid->edits_on_wire;
    room.snapshot = same_grid->snapshot;
    room.prepared = same_grid->prepared;
    room.grid_revision = same_grid->grid_revision;
  } else {
    room.edits_on_wire = std::make_shared<EncodedEdits>(*room.stored.edits, describer_for(room));
    const auto changes = changes_of(room.stored.edits->list(), room);
    if (!changes.empty()) room.snapshot = unedited.edited(changes);
  }

  const auto rules = rules_of(room.settings, server);
  const auto* same_plan = alike([&](const RoomDefinition& other) {
    return other.plan->rules == rules && *other.stored.places == *room.stored.places;
  });
  if (same_plan != nullptr) room.stored.places = same_plan->stored.places;
  room.plan =
      same_plan != nullptr ? same_plan->plan : std::make_shared<world::Plan>(plan_of(room, rules));
  std::vector<std::string> maps_doors;
  for (const auto& place : room.source->map.places) {
    if (place.door && !room.stored.copy) maps_doors.push_back(place.door->room.value_or(""));
  }
  room.summary = summarize(room.id, ref.incarnation, room.settings,
                           room.source->upload != nullptr || room.stored.copy,
                           doors_to(std::move(maps_doors), *room.stored.places),
                           can_leave_spawn(*room.plan, room.source->map.grid), room.stored.copy);
  return room;
}

Result<EditedRoom> edit_room(const RoomDefinition& room, std::span<const protocol::TileEdit> edits,
                             std::size_t most_edited_tiles) {
  std::map<std::pair<int, int>, store::TileEdit> touched;
  for (const auto& edit : edits) {
    if (const auto valid = check_edit(edit, room.snapshot.grid()); !valid) return refused(valid);
    const Tile at = room.to_tiled(edit.at);
    auto& merged = touched.try_emplace({at.y, at.x}, room.stored.edits->at(at)).first->second;
    edit.blocked.apply_to(merged.blocked);
    edit.cost.apply_to(merged.cost);
    edit.furniture.apply_to(merged.furniture);
  }

  EditedRoom edited{room};
  for (const auto& [key, edit] : touched) {
    edited.to_store.push_back(edit);
    edited.to_tell.push_back(edited_tile(edit, room));
  }
  const auto all = std::make_shared<Edits>(room.stored.edits->with(edited.to_store));
  if (all->size() > std::max(most_edited_tiles, room.stored.edits->size())) {
    return refused(ErrorCode::bad_message,
                   "This room can have " + std::to_string(most_edited_tiles) +
                       " edited tiles. Change the map itself, or raise limits.edited_tiles.");
  }
  edited.definition.stored.edits = all;
  edited.definition.snapshot = room.snapshot.edited(changes_of(edited.to_store, room));
  edited.definition.edits_on_wire =
      std::make_shared<EncodedEdits>(*all, describer_for(room), room.edits_on_wire.get());
  edited.definition.prepared = std::make_shared<std::optional<nav::Snapshot>>();
  edited.definition.grid_revision = new_revision();
  return edited;
}

}  // namespace plaza::rooms
