// A room's places, their files, and the ways between tiles.

#include <cmath>

#include "api/bodies.hpp"
#include "api/map_parts.hpp"
#include "identity/secrets.hpp"
#include "maps/media_type.hpp"
#include "rooms/access.hpp"
#include "rooms/room_plan.hpp"

namespace plaza::api {
namespace {

world::Clearance clearance_of(const Call& call) {
  return rooms::clearance_in(call.room->ref, call.principal);
}

bool builds_everywhere(const Call& call) { return call.principal.role >= identity::Role::builder; }

/// Gives it the id of the room that it leads to, or none if there is no such room.
void resolve(protocol::Door& door, bool is_the_maps, const Call& call) {
  if (!door.room && !door.entry) return;
  const auto key = rooms::room_key(door.room.value_or(""));
  const bool stays = key.empty() || (is_the_maps && key == call.room->source->room_key);
  const auto room = call.services.catalogue.find(stays ? call.room->ref.key : key);
  door = room ? protocol::Door{room->summary->id, door.entry} : protocol::Door{};
}

Answer list_places(Call& call) {
  auto& worker = call.workers.directory;
  const auto& places = call.room->plan->places;
  std::vector<protocol::Place> seen;
  co_await runtime::run_on(worker, [&] {
    for (const auto& place : places.all()) {
      auto view = places.view_of(place, clearance_of(call));
      if (view) seen.push_back(std::move(*view));
    }
  });
  for (auto& place : seen) {
    if (place.door) resolve(*place.door, !call.room->stored.places->contains(place.id), call);
  }
  co_return json_text(co_await runtime::ask(worker, [&] { return protocol::to_json(seen); }));
}

Result<> check_words_of(const protocol::Place& place, const Call& call) {
  std::string shown;
  for (const auto* text : {&place.name, &place.text, &place.prompt, &place.meeting}) {
    shown += text->value_or("") + ". ";
  }
  return check_owner_may_write(call, shown);
}

/// What owners do to their own rooms would bury the moderators' log.
Async<> publish_place(Call& call, std::string detail) {
  co_await call.services.placement.spread_changes();
  if (builds_everywhere(call)) co_await audit(call, "place", call.names[0], std::move(detail));
}

Answer put_place(Call& call) {
  if (const auto calm = count_against_owner(call, identity::AddressLimit::own_edits); !calm)
    co_return refused(calm);
  auto place = read_place(call.request.body, call.names[1]);
  if (!place) co_return refused(place);
  if (const auto decent = check_words_of(*place, call); !decent) co_return refused(decent);
  if (place->door && place->door->room) {
    const auto beyond = call.services.catalogue.find(*place->door->room);
    if (beyond) place->door->room = beyond->summary->id;
    const bool is_own =
        place->door->room->empty() ||
        (beyond && may_enter(call.principal, *beyond->summary, call.services.settings.auth));
    if (identity::is_service(call.principal.person) && place->door->entry && !is_own) {
      co_return refused(ErrorCode::forbidden,
                        "That token's doors can name an entry only in its own rooms.");
    }
  }
  const bool is_new = call.room->plan->places.find(place->id) == nullptr;
  const rooms::PlaceRequest request{place->id, *place, call.principal};
  const auto room = co_await call.services.editor.set_place(call.names[0], request, call.authorize);
  if (!room) co_return refused(room);
  co_await publish_place(call, place->id);
  const auto& places = (*room)->plan->places;
  auto view =
      places.view_of(*places.find(place->id), rooms::clearance_in((*room)->ref, call.principal))
          .value_or(*place);
  if (view.door) resolve(*view.door, false, call);
  co_return json_text(protocol::to_json(view), is_new ? 201 : 200);
}

Answer remove_place(Call& call) {
  if (const auto calm = count_against_owner(call, identity::AddressLimit::own_edits); !calm)
    co_return refused(calm);
  const rooms::PlaceRequest request{call.names[1], std::nullopt, call.principal};
  const auto room = co_await call.services.editor.set_place(call.names[0], request, call.authorize);
  if (!room) co_return refused(room);
  co_await publish_place(call, request.id + " removed");
  co_return HttpResponse{204};
}

std::optional<store::File> file_of(std::string bytes) {
  const auto type = maps::media_type_of(bytes);
  if (!type || type->starts_with("text/")) return std::nullopt;
  return store::File{identity::to_hex(identity::sha256(bytes).substr(0, 16)), std::string{*type},
                     std::move(bytes)};
}

Answer upload_file(Call& call) {
  if (const auto calm = count_against_owner(call, identity::AddressLimit::own_edits); !calm)
    co_return refused(calm);
  const auto file = co_await runtime::ask(call.workers.bodies,
                                          [&] { return file_of(std::move(call.request.body)); });
  if (!file) {
    co_return refused(
        ErrorCode::bad_message,
        "A file must be a picture (PNG, JPEG, WebP, GIF), a PDF or a sound (MP3, Ogg, WAV).");
  }
  const auto most =
      rooms::share_of(call.services.settings.limits.room_file_bytes, call.principal.role);
  const auto saved =
      co_await call.services.editor.add_file(call.names[0], *file, most, call.authorize);
  if (!saved) co_return refused(saved);
  if (builds_everywhere(call)) co_await audit(call, "file", call.names[0], file->id);
  const auto json = json_object([&](auto& field) {
    field("address", std::string{rooms::files_prefix} + file->id);
    field("type", file->media_type);
    field("bytes", file->bytes.size());
  });
  co_return json_text(json, 201);
}

Answer stored_file(Call& call) {
  const auto& room = call.room->ref;
  const auto& name = call.names[1];
  std::optional<store::File> file;
  Resources::Recipe recipe;
  recipe.version = [&] { return std::to_string(room.incarnation); };
  recipe.make = [&]() -> std::optional<Content> {
    if (!file) return std::nullopt;
    return Content{file->media_type, std::move(file->bytes)};
  };
  const auto key = room.key + "/files/" + name;
  auto response = co_await call.workers.maps.serve(call.request, key, recipe);
  if (response) co_return std::move(*response);

  auto read = co_await call.services.storage.call(
      [&](store::Store& store) { return store.file(room.key, name); });
  if (!read) co_return refused(read);
  file = std::move(*read);
  response = co_await call.workers.maps.serve(call.request, key, recipe);
  co_return response ? std::move(*response) : not_found("The room has no such file.");
}

Answer download_file(Call& call) {
  const std::string_view name = call.names[1];
  const auto& places = call.room->plan->places;
  // A builder may look at a file before any place has it.
  const world::Clearance everything{identity::Role::moderator};
  const bool is_offered = co_await runtime::ask(call.workers.directory, [&] {
    return rooms::offers_file(places, name, clearance_of(call)) ||
           (builds_everywhere(call) && !rooms::offers_file(places, name, everything));
  });
  if (!is_offered || protocol::check_slug(name)) co_return not_found("The room has no such file.");
  auto serving = name.starts_with(rooms::map_file_prefix)
                     ? serve_asset(call, call.room->source->map.files, rooms::map_file_prefix, name)
                     : stored_file(call);
  auto response = co_await std::move(serving);
  if (response) sandbox(*response);
  co_return response;
}

Result<nav::Tile> tile_in(Call& call, const std::string& name, const rooms::RoomDefinition* room) {
  const std::string_view text = call.request.query[name];
  const auto comma = std::min(text.find(','), text.size());
  const auto x = number_in<std::int64_t>(text.substr(0, comma));
  const auto y = number_in<std::int64_t>(text.substr(std::min(comma + 1, text.size())));
  if (!x || !y) return refused(ErrorCode::bad_message, name + " must be a tile, such as 3,4.");
  const auto bounded = [](std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -1, nav::longest_side));
  };
  const nav::Tile tile{bounded(*x), bounded(*y)};
  if (room == nullptr || room->snapshot.grid().contains(tile)) return tile;
  return refused(ErrorCode::out_of_bounds, name + " is outside the room.");
}

Answer find_path(Call& call) {
  auto& services = call.services;
  const auto& other = call.request.query["room"];
  const auto from = tile_in(call, "from", call.room.get());
  if (!from) co_return refused(from);
  const auto to = tile_in(call, "to", other.empty() ? call.room.get() : nullptr);
  if (!to) co_return refused(to);
  rooms::RouteQuery query{.who = call.principal,
                          .from_room = call.names[0],
                          .from = *from,
                          .to_room = other.empty() ? call.names[0] : other,
                          .to = *to,
                          .with_paths = true};
  query.through_doors = !other.empty();
  const auto route = co_await services.routes.find(std::move(query), call.request.address.text);
  if (!route) co_return refused(route);
  co_return json_text(json_object([&](auto& field) {
    field("cost", std::round(route->cost * 1000) / 1000);
    field("legs", route->legs);
  }));
}

}  // namespace

std::span<const Route> place_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/rooms/{}/places", Need::anyone, At::room, list_places},
      or_owner(
          {"PUT", "/api/rooms/{}/places/{}", Need::builder, At::room, put_place, Body::settings}),
      or_owner({"DELETE", "/api/rooms/{}/places/{}", Need::builder, At::room, remove_place}),
      or_owner({"POST", "/api/rooms/{}/files", Need::builder, At::room, upload_file, Body::file}),
      Route{"GET", "/api/rooms/{}/files/{}", Need::anyone, At::copy_of_room, download_file},
      Route{"GET", "/api/rooms/{}/path", Need::anyone, At::copy_of_room, find_path},
  };
  return routes;
}

}  // namespace plaza::api
