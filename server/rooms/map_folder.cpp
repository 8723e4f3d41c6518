#include "rooms/map_folder.hpp"

#include <algorithm>
#include <utility>

#include <sys/stat.h>

#include "core/text.hpp"
#include "maps/listing.hpp"
#include "maps/text.hpp"
#include "telemetry/log.hpp"

namespace plaza::rooms {

namespace fs = std::filesystem;

DiskMapFolder::Stamp DiskMapFolder::stamp_of(const std::string& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  const auto [seconds, nanoseconds] = status.st_mtim;
  return {std::chrono::seconds{seconds} + std::chrono::nanoseconds{nanoseconds}, status.st_size,
          status.st_ino, status.st_mode};
}

const DiskMapFolder::SightingPtr& DiskMapFolder::sight(const std::string& file) {
  if (const auto seen = sightings_.find(file); seen != sightings_.end()) return seen->second;
  const auto fresh = std::make_shared<const Sighting>(Sighting{file, stamp_of(file)});
  return sightings_[fresh->file] = fresh;
}

DiskMapFolder::Known DiskMapFolder::refreshed(Known known, const maps::WorldFile& file,
                                              maps::Outliner& outliner) {
  using enum maps::Outline::Kind;
  const auto is_unchanged = [this](const SightingPtr& last) {
    return sight(last->file)->stamp == last->stamp;
  };
  const bool is_new = known.sightings.empty();
  if (!is_new && std::ranges::all_of(known.sightings, is_unchanged)) return known;

  // Before the reading, so that a change during it isn't missed.
  known.sightings = {sight(file.path)};
  auto fresh = outliner.read(file.path, file.depth());
  known.sightings.reserve(1 + fresh.sources.size());
  for (const auto& source : std::exchange(fresh.sources, {}))
    known.sightings.push_back(sight(source));
  const bool was_a_map = !is_new && known.outline.fault.empty();
  if (was_a_map && fresh.kind != map) {
    // A half-saved map keeps its doors, so that the rooms behind them stay.
    known.outline.kind = broken;
  } else {
    known.outline = std::move(fresh);
  }
  return known;
}

maps::World DiskMapFolder::survey() {
  auto listing = maps::list_maps(paths_, [this](const fs::path& folder) { events_.watch(folder); });
  const maps::DiskFiles disk;
  maps::Outliner outliner{disk};
  auto before = std::exchange(known_, {});
  for (const auto& file : listing.files) {
    auto last = before.extract(file.path);
    auto& known = last ? known_.insert(std::move(last)).position->second : known_[file.path];
    known = refreshed(std::move(known), file, outliner);
  }
  auto world = maps::survey(listing.files, [this](const maps::WorldFile& file) -> auto& {
    return std::as_const(known_.at(file.path).outline);
  });

  std::set<std::string> warnings{world.warnings.begin(), world.warnings.end()};
  warnings.insert(listing.warnings.begin(), listing.warnings.end());
  for (const auto& warning : warnings) {
    if (logged_.contains(warning)) continue;
    telemetry::log(telemetry::Level::warning, "map left out", {{"cause", warning}});
  }
  logged_ = std::move(warnings);
  return world;
}

tl::expected<maps::Map, maps::LoadError> DiskMapFolder::load(
    const fs::path& file, const maps::LoadOptions& options) const {
  const auto known = known_.find(file);
  return maps::load_map(file, options, known != known_.end() ? known->second.links : maps::Links{});
}

std::optional<maps::Skimmed> DiskMapFolder::skim(const fs::path& file) const {
  const auto known = known_.find(file);
  if (known == known_.end()) return {};
  return maps::skim_map(known->second.outline, known->second.links);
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
  std::map<std::string, Change> found;
  std::set<std::string> relinked;
  for (const auto& room : survey().rooms) {
    const auto key = fold(room.id);
    auto& change = found[key] = {room.id, maps::newest_first(room), room.named};
    // Where its files are spelt differently, the newest counts.
    if (room.links.depth == 0) change.room = maps::to_utf8(change.files.front().stem());
    for (const auto& file : room.files) {
      if (std::exchange(known_.at(file).links, room.links) != room.links) relinked.insert(key);
    }
  }
  for (const auto& [id, watched] : rooms_) found.try_emplace(id, Change{watched.room});

  std::vector<Change> changes;
  for (auto& [id, room] : found) {
    auto& watched = rooms_[id];
    watched.room = room.room;
    const std::vector<std::string> files{room.files.begin(), room.files.end()};
    bool changed = std::exchange(watched.files, files) != files || relinked.contains(id);
    for (const auto& file : files) watched.stamps.try_emplace(file);
    for (auto& [file, stamp] : watched.stamps) {
      const auto current = sight(file)->stamp;
      changed |= std::exchange(stamp, current) != current;
    }
    if (room.files.empty()) rooms_.erase(id);
    if (changed) changes.push_back(std::move(room));
  }
  sightings_ = decltype(sightings_){};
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
