#include "rooms/map_folder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <sys/stat.h>

#include "core/text.hpp"
#include "maps/text.hpp"

namespace plaza::rooms {
namespace {

namespace fs = std::filesystem;

/// Editors leave whole maps under other endings, as backups and while they save.
bool may_be_map(const fs::path& file) {
  constexpr std::array<std::string_view, 5> endings{".json", ".map", ".tmj", ".tmx", ".xml"};
  const auto ending = ascii_lower(file.extension().string());
  return !file.filename().string().starts_with('.') && std::ranges::count(endings, ending) > 0;
}

std::string id_of(const fs::path& file) { return maps::to_utf8(file.stem().string()); }

}  // namespace

DiskMapFolder::Stamp DiskMapFolder::stamp_of(const std::string& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  const auto [seconds, nanoseconds] = status.st_mtim;
  return {std::chrono::seconds{seconds} + std::chrono::nanoseconds{nanoseconds}, status.st_size,
          status.st_ino, status.st_mode};
}

std::map<std::string, MapFolder::Change> DiskMapFolder::list() const {
  std::map<std::string, Change> found;
  const auto add = [&](const fs::path& file, bool named) {
    auto& room = found[fold(id_of(file))];
    room.named |= named;
    if (std::ranges::count(room.files, file) == 0) room.files.push_back(file);
  };
  for (const auto& path : paths_) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      events_.watch(path.parent_path());
      add(path.lexically_normal(), true);
      continue;
    }
    events_.watch(path);
    for (fs::directory_iterator file{path, error}; file != fs::end(file); file.increment(error)) {
      if (may_be_map(*file) && file->is_regular_file(error)) {
        add(file->path().lexically_normal(), false);
      }
    }
  }
  for (auto& [id, room] : found) {
    std::map<fs::path, std::chrono::nanoseconds> times;
    if (room.files.size() > 1) {
      for (const auto& file : room.files) times[file] = std::get<0>(stamp_of(file));
    }
    std::ranges::sort(room.files, std::greater{}, [&](const fs::path& file) {
      return std::pair{times[file], file};
    });
    room.room = id_of(room.files.front());
  }
  return found;
}

std::vector<MapFolder::Change> DiskMapFolder::scan() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds shortest_pause{2};
  constexpr std::chrono::seconds longest_pause{120};
  // Polling takes this small a part of the time.
  constexpr int pause_for_each_scan = 1000;
  const auto start = Clock::now();
  if (!events_.take() && start < next_poll_) return {};
  auto changes = compare();
  const auto end = Clock::now();
  next_poll_ = end + std::clamp<Clock::duration>(pause_for_each_scan * (end - start),
                                                 shortest_pause, longest_pause);
  return changes;
}

std::vector<MapFolder::Change> DiskMapFolder::compare() {
  auto found = list();
  for (const auto& [id, watched] : rooms_) found.try_emplace(id, Change{watched.room});

  std::vector<Change> changes;
  for (auto& [id, room] : found) {
    auto& watched = rooms_[id];
    watched.room = room.room;
    const std::vector<std::string> files{room.files.begin(), room.files.end()};
    bool changed = std::exchange(watched.files, files) != files;
    for (const auto& file : files) watched.stamps.try_emplace(file);
    for (auto& [file, stamp] : watched.stamps) {
      const auto current = stamp_of(file);
      changed |= std::exchange(stamp, current) != current;
    }
    if (room.files.empty()) rooms_.erase(id);
    if (changed) changes.push_back(std::move(room));
  }
  return changes;
}

void DiskMapFolder::recheck(const std::string& room) {
  if (const auto watched = rooms_.find(fold(room)); watched != rooms_.end()) {
    watched->second.files.clear();
  }
  next_poll_ = {};
}

void DiskMapFolder::depend_on(const std::string& room, const std::vector<fs::path>& files) {
  const auto watched = rooms_.find(fold(room));
  if (watched == rooms_.end()) return;
  // Stamps from before the reading are kept, so a change during it isn't missed.
  auto& stamps = watched->second.stamps;
  std::erase_if(stamps, [&](const auto& entry) {
    return std::ranges::count(files, fs::path{entry.first}) == 0 &&
           std::ranges::count(watched->second.files, entry.first) == 0;
  });
  for (const auto& file : files) {
    // A link's own folder hears nothing of its target.
    std::error_code ignored;
    events_.watch(file.parent_path());
    if (fs::is_symlink(file, ignored)) events_.watch(fs::canonical(file, ignored).parent_path());
    stamps.try_emplace(file, stamp_of(file));
  }
}

}  // namespace plaza::rooms
