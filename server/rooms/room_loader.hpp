#pragma once

#include "rooms/catalogue.hpp"
#include "rooms/map_folder.hpp"

namespace plaza::rooms {

/// Reads a room's map with the options that its settings give. Runs on the loader's worker.
using ReadSource = std::function<Result<Source>(const maps::LoadOptions&)>;

/// Makes definitions of maps and of what the store has. Lives on the control strand.
class RoomLoader {
 public:
  RoomLoader(const runtime::Strand& control, const settings::Settings& settings,
             store::Storage& storage, Catalogue& catalogue, MapFolder& folder,
             const identity::PasswordHasher& hasher)
      : settings_{settings},
        storage_{storage},
        catalogue_{catalogue},
        folder_{folder},
        hasher_{hasher},
        worker_{control.runtime()} {}

  /// Makes the room what the store says: it may open, change or go. With `file`, that is its map.
  /// Call it in the room's turn.
  [[nodiscard]] Async<Result<>> load(std::string id, ReadSource file = {});
  /// Likewise, and takes that turn.
  [[nodiscard]] Async<Result<>> reload(std::string id);

  /// A write has failed that may have been stored all the same. The doubt lasts until a load().
  void doubt(std::string key) { doubted_.insert(std::move(key)); }
  [[nodiscard]] bool doubts(const std::string& key) const { return doubted_.contains(key); }
  [[nodiscard]] Async<> reload_doubted();

  /// A digest of each map file, by room.
  [[nodiscard]] Async<std::map<std::string, std::string>> map_digests();

  /// The next three block: call them here. So are the folder's calls made.
  [[nodiscard]] runtime::Worker& worker() { return worker_; }
  /// Without `read`, the map is that of `earlier`.
  [[nodiscard]] Result<RoomDefinition> define(const std::string& id, StoredState stored,
                                              const ReadSource& read,
                                              const RoomDefinition* earlier) const;
  /// From the folder, or else from an upload.
  [[nodiscard]] tl::expected<Source, maps::LoadError> read_source(
      const std::filesystem::path& file, std::shared_ptr<const store::Upload> upload,
      const maps::LoadOptions& options) const;
  [[nodiscard]] ReadSource reader_of(std::shared_ptr<const store::Upload> upload) const;

 private:
  const settings::Settings& settings_;
  store::Storage& storage_;
  Catalogue& catalogue_;
  MapFolder& folder_;
  const identity::PasswordHasher& hasher_;
  std::set<std::string> doubted_;
  /// By the revision of a map.
  std::map<std::string, std::string> digests_;
  runtime::Worker worker_;
};

void log_opened(const RoomDefinition& room, bool again);

}  // namespace plaza::rooms
