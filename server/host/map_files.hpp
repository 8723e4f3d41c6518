#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace plaza::host {

/// Notices which rooms' files have changed. It compares times and sizes, as that works on every
/// file system, a container's mounts included.
class MapFiles {
 public:
  struct Change {
    std::string room;
    /// The files with that stem, the newest first; none once they are gone.
    std::vector<std::filesystem::path> files;
    /// Whether one of them was asked for by its name, and not just found in a folder.
    bool named = false;
  };

  /// Each is a map, or a folder of maps.
  explicit MapFiles(std::vector<std::filesystem::path> paths) : paths_{std::move(paths)} {}

  /// What has changed since the last scan. At first, that is everything.
  [[nodiscard]] std::vector<Change> scan();
  /// From now on the room also changes with these files, such as its tilesets.
  void depend_on(const std::string& room, const std::vector<std::filesystem::path>& files);

 private:
  /// All zero for a missing file.
  using Stamp = std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::uintmax_t>;

  struct Watched {
    std::vector<std::filesystem::path> files;
    std::map<std::filesystem::path, Stamp> stamps;
  };

  [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& file);
  [[nodiscard]] std::map<std::string, Change> list() const;

  std::vector<std::filesystem::path> paths_;
  std::map<std::string, Watched> rooms_;
};

}  // namespace plaza::host
