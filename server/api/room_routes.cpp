// What clients read of rooms, and their edits.

#include "api/bodies.hpp"
#include "api/grid_json.hpp"
#include "api/map_parts.hpp"

namespace plaza::api {
namespace {

Answer room_map(Call& call) {
  return serve_part(call, "map", "", [&call] {
    return Content{"application/json", maps::scene_json(call.room->source->map)};
  });
}

Answer room_image(Call& call) {
  return serve_asset(call, call.room->source->map.images, "", call.names[1]);
}

Answer room_grid(Call& call) {
  const auto factors = call.request.query.find("factors");
  const bool with_factors =
      factors != call.request.query.end() && factors->second != "0" && factors->second != "false";
  return serve_part(
      call, with_factors ? "factors" : "grid", call.room->grid_revision,
      [&call, with_factors] { return grid_content(call.room->snapshot.grid(), with_factors); });
}

Answer edit_tiles(Call& call) {
  if (const auto calm = count_against_owner(call, identity::AddressLimit::own_edits); !calm)
    co_return refused(calm);
  const auto edits =
      co_await runtime::ask(call.workers.bodies, [&] { return read_edits(call.request.body); });
  if (!edits) co_return refused(edits);
  const auto tiles = co_await call.services.editor.edit(call.names[0], *edits, call.principal.role,
                                                        call.authorize);
  if (!tiles) co_return refused(tiles);
  co_return json_text(json_object([&](auto& field) { field("tiles", *tiles); }));
}

}  // namespace

std::span<const Route> room_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/rooms", Need::anyone, At::node, list_rooms},
      Route{"GET", "/api/rooms/{}/map", Need::anyone, At::room, room_map},
      Route{"GET", "/api/rooms/{}/images/{}", Need::anyone, At::copy_of_room, room_image},
      Route{"GET", "/api/rooms/{}/grid", Need::anyone, At::room, room_grid},
      or_owner({"PATCH", "/api/rooms/{}/tiles", Need::builder, At::room, edit_tiles, Body::upload}),
  };
  return routes;
}

}  // namespace plaza::api
