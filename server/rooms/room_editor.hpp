#pragma once

#include "identity/password.hpp"
#include "rooms/room_loader.hpp"

namespace plaza::rooms {

using store::SettingChanges;

struct UploadRequest {
  store::Upload upload;
  SettingChanges settings;
  /// Whether what is stored under the room's id stays. Unless it is given, a replaced upload keeps
  /// that, and a new one doesn't. A replaced upload always keeps its settings.
  std::optional<bool> keep;
};

struct PlaceRequest {
  std::string id;
  /// Nothing removes it.
  std::optional<protocol::Place> place;
  identity::Principal author;
};

struct CopyRequest {
  store::Copy copy;
  std::string name;
  bool listed = false;
  /// Stored with it.
  std::optional<store::AuditEntry> act;
  /// The store counts them, since another node may be making one too.
  std::optional<std::size_t> most_of_its_owner;
};

struct Uploaded {
  bool is_new = false;
  std::vector<std::string> warnings;
};

/// What builders and admins do to a room. Each change takes the room's turn, is stored, and only
/// then shows. Call it on the control strand of the room's owner.
class RoomEditor {
 public:
  /// Checks the asker's rights once more, after the last wait before the change is stored.
  using Authorize = std::function<Async<Result<>>()>;

  RoomEditor(runtime::Strand control, const settings::Settings& settings, store::Storage& storage,
             Catalogue& catalogue, RoomLoader& loader, const identity::PasswordHasher& hasher)
      : control_{std::move(control)},
        settings_{settings},
        storage_{storage},
        catalogue_{catalogue},
        loader_{loader},
        hasher_{hasher} {}

  /// Returns the tiles as they now are.
  [[nodiscard]] Async<Result<std::vector<protocol::EditedTile>>> edit(
      std::string id, const std::vector<protocol::TileEdit>& edits, identity::Role author,
      const Authorize& authorize);
  [[nodiscard]] Async<Result<DefinitionPtr>> configure(std::string id,
                                                       const SettingChanges& changes,
                                                       const Authorize& authorize);
  [[nodiscard]] Async<Result<DefinitionPtr>> set_place(std::string id, const PlaceRequest& request,
                                                       const Authorize& authorize);
  /// It is kept for as long as a place names it, and for a while before and after.
  [[nodiscard]] Async<Result<>> add_file(std::string id, const store::File& file,
                                         std::size_t most_bytes, const Authorize& authorize);
  /// Lists the new room, which is loaded only when it is wanted.
  [[nodiscard]] Async<Result<>> copy(std::string id, const CopyRequest& request,
                                     const Authorize& authorize);
  /// Moves from `request`.
  [[nodiscard]] Async<Result<Uploaded>> upload(std::string id, UploadRequest& request,
                                               const Authorize& authorize);
  [[nodiscard]] Async<Result<>> remove(std::string id, const Authorize& authorize);

 private:
  using Write = std::function<store::StoreResult<>(store::Store&)>;
  /// How much a write may rewrite.
  enum class Extent { room, whole_store };

  /// The room as the store has it. Call it in its turn.
  [[nodiscard]] Async<Result<RoomPtr>> current(const std::string& id);
  /// Null unless it is a copy.
  [[nodiscard]] DefinitionPtr template_of(const RoomDefinition& room) const;
  [[nodiscard]] Async<Result<>> save(std::string key, const Authorize& authorize, Write write,
                                     Extent extent = Extent::room);
  /// Blocks.
  [[nodiscard]] Result<RoomDefinition> redefine(const std::string& id, StoredState stored,
                                                const SettingChanges& changes,
                                                const ReadSource& read,
                                                const RoomDefinition* earlier) const;

  runtime::Strand control_;
  const settings::Settings& settings_;
  store::Storage& storage_;
  Catalogue& catalogue_;
  RoomLoader& loader_;
  const identity::PasswordHasher& hasher_;
};

}  // namespace plaza::rooms
