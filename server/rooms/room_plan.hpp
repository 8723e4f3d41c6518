#pragma once

// A room's places: the map's, overlaid by the stored ones. The functions here take long and change
// nothing.

#include "rooms/room_definition.hpp"

namespace plaza::rooms {

/// What the address of a room's or a map's file begins with.
inline constexpr std::string_view files_prefix = "files/";
/// What the name of a map's file begins with.
inline constexpr std::string_view map_file_prefix = "map-";

/// Of all that the definition has before its plan.
[[nodiscard]] world::Plan plan_of(const RoomDefinition& room, const world::Rules& rules);

/// For RoomSummary::doors_to, from the rooms that its map names and from its stored places.
[[nodiscard]] std::vector<std::string> doors_to(std::vector<std::string> of_map,
                                                const store::TextByKey& places);

/// The memory that it takes.
[[nodiscard]] std::size_t rough_bytes(const world::Plan& plan);

/// Whether a place that is shown and open to them has the file of this name.
[[nodiscard]] bool offers_file(const world::Places& places, std::string_view name,
                               world::Clearance who);

/// What to store under a place's id, so that it becomes `place`, or goes. Nothing for no row. An
/// author who isn't a builder is the room's owner, and is held to the places that they can enter.
[[nodiscard]] Result<std::optional<std::string>> stored_form(
    const RoomDefinition& room, const RoomDefinition* its_template, const std::string& id,
    const std::optional<protocol::Place>& place, world::Clearance author);

}  // namespace plaza::rooms
