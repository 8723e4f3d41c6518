#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "maps/load.hpp"

namespace plaza::rooms {

/// The map files that the host has given. Calls block, so make them from one worker.
class MapFolder {
 public:
  struct Change {
    /// The stem of the newest file, or of the last one once all are gone.
    std::string room;
    /// The files whose stems fold alike, the newest first; none once they are gone.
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
  [[nodiscard]] virtual tl::expected<maps::Map, maps::LoadError> load(
      const std::filesystem::path& file, const maps::LoadOptions& options) const = 0;
};

/// It compares times and sizes, as that works on every file system, a container's mounts included.
class DiskMapFolder final : public MapFolder {
 public:
  /// Each is a map, or a folder of maps.
  explicit DiskMapFolder(std::vector<std::filesystem::path> paths) : paths_{std::move(paths)} {}

  std::vector<Change> scan() override;
  void depend_on(const std::string& room, const std::vector<std::filesystem::path>& files) override;
  tl::expected<maps::Map, maps::LoadError> load(const std::filesystem::path& file,
                                                const maps::LoadOptions& options) const override {
    return maps::load_map(file, options);
  }

 private:
  /// All zero for a missing file.
  using Stamp = std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::uintmax_t>;

  struct Watched {
    std::string room;
    std::vector<std::filesystem::path> files;
    std::map<std::filesystem::path, Stamp> stamps;
  };

  [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& file);
  [[nodiscard]] std::map<std::string, Change> list() const;

  std::vector<std::filesystem::path> paths_;
  /// By key.
  std::map<std::string, Watched> rooms_;
};

}  // namespace plaza::rooms
