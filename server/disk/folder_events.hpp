#pragma once

#include <filesystem>

namespace plaza::disk {

/// Hears from the system when files are saved, moved or removed. Some mounts tell nothing, and
/// neither does a system that is out of watches, so look for yourself now and then too.
class FolderEvents {
 public:
  FolderEvents();
  FolderEvents(const FolderEvents&) = delete;
  FolderEvents& operator=(const FolderEvents&) = delete;
  ~FolderEvents();

  /// Not its subfolders. Asking again does no harm.
  void watch(const std::filesystem::path& folder) const;
  /// Whether anything has happened since the last call. Never blocks.
  [[nodiscard]] bool take() const;

 private:
  int descriptor_;
};

}  // namespace plaza::disk
