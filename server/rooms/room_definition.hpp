#pragma once

// What a room is, apart from who is in it. The functions here take long and change nothing.

#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>

#include "core/result.hpp"
#include "plaza/nav/snapshot.hpp"
#include "rooms/edits.hpp"
#include "rooms/room_summary.hpp"
#include "settings/room.hpp"
#include "store/records.hpp"
#include "world/plan.hpp"

namespace plaza::rooms {

using nav::Tile;

/// A map as it was read.
struct Source {
  maps::Map map;
  /// The map's file, or its name in the upload.
  std::filesystem::path file;
  /// Null for a map on disk.
  std::shared_ptr<const store::Upload> upload;
  maps::LoadOptions options;
  /// Differs with each reading.
  std::string revision;
  /// Of the room that it was read for, whose copies have it too.
  std::string room_key;
};

[[nodiscard]] std::string new_revision();
/// Whether a setting says how a map is read, which a copy can't choose.
[[nodiscard]] inline bool is_of_the_map(std::string_view key) { return key.starts_with("map."); }

/// What the store has of a room, beside its upload and its chat.
struct StoredState {
  store::UploadStamp stamp;
  /// Those that an admin gave.
  settings::TextByKey settings;
  /// With those that lie outside the map for now.
  std::shared_ptr<const Edits> edits = std::make_shared<Edits>();
  /// See store::StoredRoom.
  std::shared_ptr<const store::TextByKey> places = std::make_shared<store::TextByKey>();
  std::optional<store::Copy> copy;
};

[[nodiscard]] StoredState state_of(const store::StoredRoom& stored);

/// Immutable once it is shared.
struct RoomDefinition {
  RoomRef ref;
  /// As its file or its uploader spells it.
  std::string id;
  std::shared_ptr<const Source> source;
  StoredState stored;
  settings::RoomSettings settings;
  settings::GivenByKey given;
  SummaryPtr summary;
  std::shared_ptr<const world::Plan> plan;
  nav::Snapshot snapshot;
  /// The snapshot with its tables, once any room that shares it has had them built. Only for the
  /// thread that builds them.
  std::shared_ptr<std::optional<nav::Snapshot>> prepared =
      std::make_shared<std::optional<nav::Snapshot>>();
  /// Differs whenever the grid may.
  std::string grid_revision = new_revision();
  std::shared_ptr<const EncodedEdits> edits_on_wire;

  [[nodiscard]] Tile to_tiled(Tile tile) const;
  [[nodiscard]] Tile from_tiled(Tile tile) const;
  [[nodiscard]] protocol::RoomInfo on_wire() const;
  /// Whether the map, the edits, the speed and the kind of steps are the same.
  [[nodiscard]] bool is_walked_like(const RoomDefinition& other) const;
};
using DefinitionPtr = std::shared_ptr<const RoomDefinition>;

/// Logs what is odd about the settings. Shares what still holds with `earlier`, or with a copy's
/// template, where those are given.
[[nodiscard]] RoomDefinition define_room(const settings::Settings& server, std::string id,
                                         std::shared_ptr<const Source> source, StoredState stored,
                                         const RoomDefinition* earlier,
                                         const RoomDefinition* model = nullptr);

/// Of a limit on what a room stores. Owners who are no builders are many, so each may add an eighth
/// of it to what the template has.
[[nodiscard]] constexpr std::size_t share_of(std::size_t limit, protocol::Role author,
                                             std::size_t in_template = 0) {
  return author >= protocol::Role::builder ? limit : std::min(limit, in_template + (limit + 7) / 8);
}

struct EditedRoom {
  RoomDefinition definition;
  std::vector<store::TileEdit> to_store;
  std::vector<protocol::EditedTile> to_tell;
};

/// Refuses all the edits if any is invalid.
[[nodiscard]] Result<EditedRoom> edit_room(const RoomDefinition& room,
                                           std::span<const protocol::TileEdit> edits,
                                           std::size_t most_edited_tiles);

}  // namespace plaza::rooms
