#pragma once

// What a room is, apart from who is in it. The functions here take long and change nothing.

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "host/outcome.hpp"
#include "plaza/nav/snapshot.hpp"
#include "settings/room.hpp"
#include "store/records.hpp"
#include "world/plan.hpp"

namespace plaza::host {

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
};

/// By row and column, in Tiled's own coordinates.
using Edits = std::map<std::pair<int, int>, store::TileEdit>;

/// Immutable once it is shared.
struct Layout {
  std::string id;
  std::shared_ptr<const Source> source;
  /// The settings that an admin gave.
  settings::TextByKey stored;
  settings::RoomSettings settings;
  settings::GivenByKey given;
  /// Empty where the room has no password.
  std::string password_hash;
  std::shared_ptr<const world::Plan> plan;
  /// With those that lie outside the map for now.
  std::shared_ptr<const Edits> edits;
  nav::Snapshot snapshot;
  /// Rises whenever the grid may have changed.
  std::uint64_t version = 0;
  /// The edits as every welcome lists them, written once because they can be megabytes.
  std::shared_ptr<const std::string> edits_json;

  [[nodiscard]] Tile to_tiled(Tile tile) const;
  [[nodiscard]] Tile from_tiled(Tile tile) const;
  /// As JSON, for a welcome whose room is yet to be filled in.
  [[nodiscard]] std::string welcome_json(protocol::RequestId re, protocol::Welcome welcome) const;
};

/// Logs what is odd about the settings. Takes over from `earlier` what still holds, if there is
/// one.
[[nodiscard]] Layout make_layout(const settings::Settings& server, std::string id,
                                 std::shared_ptr<const Source> source, settings::TextByKey stored,
                                 std::shared_ptr<const Edits> edits, const Layout* earlier);

struct EditedLayout {
  Layout layout;
  std::vector<store::TileEdit> to_store;
  std::vector<protocol::EditedTile> to_tell;
};

/// Refuses all the edits if any is invalid.
[[nodiscard]] Outcome<EditedLayout> edit_layout(const Layout& layout,
                                                std::span<const protocol::TileEdit> edits,
                                                std::size_t most_edited_tiles);

}  // namespace plaza::host
