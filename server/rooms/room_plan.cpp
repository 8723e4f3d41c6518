#include "rooms/room_plan.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "maps/layout.hpp"
#include "protocol/json_reader.hpp"
#include "protocol/json_writer.hpp"
#include "world/walk.hpp"

namespace plaza::rooms {
namespace {

using protocol::Place;
using protocol::Role;

constexpr std::size_t most_stored_places = 1000;
constexpr std::size_t most_stored_bytes = 1 << 20;
constexpr std::size_t most_stored_tiles = 1 << 18;
/// A gate or a capacity takes a bit for each tile of the box round it.
constexpr std::int64_t most_boxed_tiles = 1 << 26;

/// With its tiles in Tiled's own coordinates.
struct StoredPlace : Place {
  /// Its door must get nobody further than they could walk.
  std::optional<bool> by_owner;

  static void fields(auto& self, auto&& field) {
    fields_but_id(self, field);
    field("by_owner", self.by_owner);
  }
};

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

/// Nothing for a removal, and for a place that lies outside the map for now.
std::optional<StoredPlace> on_map(const RoomDefinition& room, const std::string& id,
                                  std::string_view json) {
  auto place = protocol::parse_json(json).and_then(protocol::from_json<StoredPlace>);
  if (!place) return std::nullopt;
  place->id = id;
  const auto& grid = room.source->map.grid;
  for (auto& [x, y, width, height] : place->tiles) {
    const Tile corner = room.from_tiled({x, y});
    x = std::max(corner.x, 0);
    y = std::max(corner.y, 0);
    width = std::min(corner.x + width, grid.width()) - x;
    height = std::min(corner.y + height, grid.height()) - y;
  }
  if (place->character) {
    for (auto& tile : place->character->patrol) tile = room.from_tiled(tile);
  }
  std::erase_if(place->tiles, [](const auto& area) { return area.width < 1 || area.height < 1; });
  if (place->tiles.empty()) return std::nullopt;
  return std::move(*place);
}

struct Draft {
  world::Plan plan;
  std::size_t quiet_areas = 0;
};

/// What it has overrides what the draft had. A door to `own_key` leads within the room.
void overlay(const maps::Layout& layout, std::string_view own_key, bool grants, Draft& draft) {
  auto& plan = draft.plan;
  if (!layout.spawn.empty()) plan.spawn = middle_first(layout.spawn);
  for (const auto& [name, tiles] : layout.entries) plan.entries[name] = middle_first(tiles);
  for (const auto& door : layout.doors) {
    const bool stays = door.room.empty() || room_key(door.room) == own_key;
    const auto destination = std::make_shared<world::Destination>(
        world::Destination{stays ? "" : door.room, door.entry, grants || stays});
    for (const Tile tile : door.tiles) plan.doors[tile] = destination;
  }
  for (const auto& seat : layout.seats) plan.seats[seat.tile] = seat.facing;
  for (const auto& area : layout.quiet_areas) {
    ++draft.quiet_areas;
    for (const Tile tile : area.tiles) plan.quiet_areas[tile] = draft.quiet_areas;
  }
}

auto addresses_of(const Place& place) {
  return std::array{&place.image, &place.link, &place.embed, &place.audio};
}

Result<> check_on_grid(const Place& place, const nav::Grid& grid) {
  if (auto fault = protocol::check_place(place)) return refused(ErrorCode::bad_message, *fault);
  for (const auto& [x, y, width, height] : place.tiles) {
    if (grid.contains({x + width - 1, y + height - 1})) continue;
    return refused(ErrorCode::out_of_bounds,
                   fmt::format("Tile {},{} is outside the room, which ends at {},{}.",
                               x + width - 1, y + height - 1, grid.width() - 1, grid.height() - 1));
  }
  return {};
}

Result<> check_owner(const world::Places& places, const Place* before,
                     const std::optional<Place>& after, world::Clearance owner) {
  const auto is_theirs = [&](const Place& place) {
    return world::Places::is_shown_to(place, owner) && places.is_open_to(place, owner) &&
           (!place.requirement || owner.meets(fold(trimmed(*place.requirement))));
  };
  if ((before != nullptr && !is_theirs(*before)) || (after && !is_theirs(*after))) {
    return refused(ErrorCode::forbidden,
                   "Only a builder can make or change a place that is hidden, or closed to you.");
  }
  if (!after) return {};
  if (after->character)
    return refused(ErrorCode::forbidden, "Only a builder can make a character.");
  for (const auto* address : addresses_of(*after)) {
    const auto text = address->value_or("");
    if (!text.starts_with(files_prefix)) continue;
    // An uploaded file's name can't be guessed, but a map's can.
    const auto name = text.substr(files_prefix.size());
    if (name.starts_with(map_file_prefix) && !offers_file(places, name, owner)) {
      return refused(ErrorCode::forbidden, "That file of the map isn't open to you.");
    }
  }
  return {};
}

struct StoredSize {
  std::size_t count = 0;
  std::size_t bytes = 0;
  std::size_t tiles = 0;
  std::int64_t boxed = 0;

  void add(const Place& place, std::size_t its_bytes) {
    ++count;
    bytes += its_bytes;
    world::Box box{{INT_MAX, INT_MAX}, {0, 0}};
    for (const auto& [x, y, width, height] : place.tiles) {
      tiles += static_cast<std::size_t>(width) * height;
      box = {{std::min(box.low.x, x), std::min(box.low.y, y)},
             {std::max(box.high.x, x + width), std::max(box.high.y, y + height)}};
    }
    if (place.capacity) boxed += std::int64_t{box.high.x - box.low.x} * (box.high.y - box.low.y);
  }
};

StoredSize stored_size_of(const RoomDefinition& room, std::string_view without = {}) {
  StoredSize size;
  for (const auto& [id, json] : *room.stored.places) {
    const auto* place = id == without ? nullptr : room.plan->places.find(id);
    if (place != nullptr) size.add(*place, json.size());
  }
  return size;
}

Result<> check_size(const RoomDefinition& room, const RoomDefinition* its_template,
                    const Place& place, std::size_t bytes, Role author) {
  const auto inherited = its_template == nullptr ? StoredSize{} : stored_size_of(*its_template);
  const auto most_bytes = share_of(most_stored_bytes, author, inherited.bytes);
  const auto most_tiles = share_of(most_stored_tiles, author, inherited.tiles);
  auto size = stored_size_of(room, place.id);
  size.add(place, bytes);
  if (size.count > most_stored_places || size.bytes > most_bytes || size.tiles > most_tiles) {
    return refused(ErrorCode::bad_message,
                   fmt::format("Beside its map's, a room can have {} places, with {} bytes and {} "
                               "tiles in all.",
                               most_stored_places, most_bytes, most_tiles));
  }
  auto gates = room.plan->places.gates();
  if (place.requirement) gates.try_emplace(fold(trimmed(*place.requirement)));
  const auto& grid = room.source->map.grid;
  const auto boxed = size.boxed + std::int64_t{grid.width()} * grid.height() * std::ssize(gates);
  if (boxed <= most_boxed_tiles || (!place.requirement && !place.capacity)) return {};
  return refused(ErrorCode::bad_message,
                 "The room has too many different requirements and capacities for its size.");
}

}  // namespace

world::Plan plan_of(const RoomDefinition& room, const world::Rules& rules) {
  const auto& map = room.source->map;
  const auto& stored = *room.stored.places;
  std::vector<Place> places;
  std::ranges::copy_if(map.places, std::back_inserter(places),
                       [&](const Place& place) { return !stored.contains(place.id); });
  Draft draft{{.rules = rules}};
  // So that a copy's stairs stay in the copy.
  overlay({places, map.grid}, room.source->room_key, true, draft);

  std::array<std::vector<Place>, 2> by_author;
  for (const auto& [id, json] : stored) {
    auto place = on_map(room, id, json);
    if (place) by_author.at(place->by_owner ? 1 : 0).push_back(std::move(*place));
  }
  for (const auto& authors : by_author) {
    // Edits may clear the map's walls.
    overlay({authors, map.grid, maps::Layout::Walls::ignored}, "", &authors == by_author.data(),
            draft);
    places.insert(places.end(), authors.begin(), authors.end());
  }
  draft.plan.places = world::Places{std::move(places)};
  return std::move(draft.plan);
}

std::vector<std::string> doors_to(std::vector<std::string> of_map, const store::TextByKey& places) {
  for (const auto& [id, json] : places) {
    if (json.find(R"("door":)") == std::string::npos) continue;
    const auto place = protocol::parse_json(json).and_then(protocol::from_json<StoredPlace>);
    if (place && place->door && !place->by_owner) of_map.push_back(place->door->room.value_or(""));
  }
  std::set<std::string> keys;
  std::ranges::transform(of_map, std::inserter(keys, keys.end()), room_key);
  keys.erase("");
  return {keys.begin(), keys.end()};
}

std::size_t rough_bytes(const world::Plan& plan) {
  constexpr std::size_t bytes_a_slot = 24;
  constexpr std::size_t bytes_a_place = 1000;
  auto bytes = bytes_a_slot * (plan.doors.bucket_count() + plan.seats.bucket_count() +
                               plan.quiet_areas.bucket_count()) +
               sizeof(Tile) * plan.spawn.size();
  for (const auto& [name, tiles] : plan.entries) bytes += sizeof(Tile) * tiles.size();
  for (const auto& place : plan.places.all()) {
    bytes += bytes_a_place + sizeof(protocol::Area) * place.tiles.size() +
             (place.text ? place.text->size() : 0);
  }
  const auto add_bits = [&](const nav::TileSet& tiles) {
    bytes += static_cast<std::size_t>(tiles.bounds().width) * tiles.bounds().height / CHAR_BIT;
  };
  for (const auto& [requirement, tiles] : plan.places.gates()) add_bits(tiles);
  for (const auto& limit : plan.places.limits()) add_bits(limit.tiles);
  return bytes;
}

bool offers_file(const world::Places& places, std::string_view name, world::Clearance who) {
  const auto wanted = std::string{files_prefix}.append(name);
  return std::ranges::any_of(places.all(), [&](const Place& place) {
    const auto has_it = [&](const auto* address) {
      return *address &&
             std::string_view{**address}.substr(0, (*address)->find_first_of("?#")) == wanted;
    };
    return std::ranges::any_of(addresses_of(place), has_it) &&
           world::Places::is_shown_to(place, who) && places.is_open_to(place, who);
  });
}

Result<std::optional<std::string>> stored_form(const RoomDefinition& room,
                                               const RoomDefinition* its_template,
                                               const std::string& id,
                                               const std::optional<Place>& place,
                                               world::Clearance author) {
  const auto& places = room.plan->places;
  const auto* before = places.find(id);
  if (!place && (before == nullptr || !world::Places::is_shown_to(*before, author))) {
    return refused(ErrorCode::no_place, "There is no place " + protocol::quote(id) + '.');
  }
  const bool is_owner = author.role < Role::builder;
  auto allowed = place ? check_on_grid(*place, room.source->map.grid) : Result<>{};
  if (allowed && is_owner) allowed = check_owner(places, before, place, author);
  if (!allowed) return refused(allowed);
  if (!place) {
    const bool is_the_maps = std::ranges::count(room.source->map.places, id, &Place::id) > 0;
    return is_the_maps || room.summary->is_overflow() ? std::optional<std::string>{""}
                                                      : std::nullopt;
  }

  StoredPlace stored{*place, is_owner ? std::optional{true} : std::nullopt};
  for (auto& area : stored.tiles) {
    const Tile corner = room.to_tiled({area.x, area.y});
    area = {corner.x, corner.y, area.width, area.height};
  }
  if (stored.character) {
    for (auto& tile : stored.character->patrol) tile = room.to_tiled(tile);
  }
  // So that a copy's stairs stay in the copy.
  if (stored.door && room_key(stored.door->room.value_or("")) == room.ref.key)
    stored.door->room = "";
  auto json = protocol::to_json(stored);
  return check_size(room, its_template, *place, json.size(), author.role).map([&] {
    return std::optional{std::move(json)};
  });
}

}  // namespace plaza::rooms
