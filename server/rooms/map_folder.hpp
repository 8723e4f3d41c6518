#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "disk/folder_events.hpp"
#include "maps/world.hpp"

namespace plaza::rooms {

/// The map files that the host has given. Calls block, so make them from one worker.
class MapFolder {
 public:
  struct Change {
    /// Its id. It stays once the files are gone.
    std::string room;
    /// The files whose paths differ only in format or case, the newest first; none once they are
    /// gone.
    std::vector<std::filesystem::path> files;
    /// Whether one of them was asked for by its name, and not just found in a folder.
    bool named = false;
  };

  virtual ~MapFolder() = default;

  /// What has changed since the last scan. At first, that is everything.
  [[nodiscard]] virtual std::vector<Change> scan() = 0;
  /// From now on the room also changes with these files, such as its tilesets.
  virtual void depend_on(const std::string& room,
                         const std::vector<std::filesystem::path>& files) = 0;
  /// Has the next scan report the room, changed or not.
  virtual void recheck(const std::string& room) = 0;
  [[nodiscard]] virtual tl::expected<maps::Map, maps::LoadError> load(
      const std::filesystem::path& file, const maps::LoadOptions& options) const = 0;
  [[nodiscard]] virtual std::optional<maps::Skimmed> skim(
      const std::filesystem::path& file) const = 0;
};

/// It compares the files' times and sizes when the system tells of a change, and now and then for
/// mounts that tell nothing. Any other scan costs one system call. It logs the maps that it leaves
/// out.
class DiskMapFolder final : public MapFolder {
 public:
  /// Each is a map, or a folder of maps.
  explicit DiskMapFolder(std::vector<std::filesystem::path> paths) : paths_{std::move(paths)} {}

  std::vector<Change> scan() override;
  void depend_on(const std::string& room, const std::vector<std::filesystem::path>& files) override;
  void recheck(const std::string& room) override;
  tl::expected<maps::Map, maps::LoadError> load(const std::filesystem::path& file,
                                                const maps::LoadOptions& options) const override;
  /// As the last scan found them.
  std::optional<maps::Skimmed> skim(const std::filesystem::path& file) const override;

 private:
  /// All zero for a missing file.
  using Stamp = std::tuple<std::chrono::nanoseconds, std::uintmax_t, std::uintmax_t, unsigned>;

  struct Watched {
    std::string room;
    // A string takes a fraction of a path's memory.
    std::vector<std::string> files;
    std::map<std::string, Stamp> stamps;
  };

  /// A file as one scan found it. Maps share those of their tilesets.
  struct Sighting {
    std::string file;
    Stamp stamp;
  };
  using SightingPtr = std::shared_ptr<const Sighting>;

  /// A file that may be a map.
  struct Known {
    /// Without its sources.
    maps::Outline outline;
    /// Of itself and of those sources.
    std::vector<SightingPtr> sightings;
    maps::Links links;
  };

  [[nodiscard]] static Stamp stamp_of(const std::string& file);
  /// Asks the system once in each scan.
  [[nodiscard]] const SightingPtr& sight(const std::string& file);
  [[nodiscard]] Known refreshed(Known known, const maps::WorldFile& file, maps::Outliner& outliner);
  [[nodiscard]] maps::World survey();
  [[nodiscard]] std::vector<Change> compare();

  std::vector<std::filesystem::path> paths_;
  disk::FolderEvents events_;
  std::chrono::steady_clock::time_point next_poll_;
  /// By key.
  std::map<std::string, Watched> rooms_;
  std::unordered_map<std::string, Known> known_;
  /// Empty between scans.
  std::unordered_map<std::string_view, SightingPtr> sightings_;
  std::set<std::string> logged_;
};

}  // namespace plaza::rooms
