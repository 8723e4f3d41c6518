#pragma once

#include "rooms/room_index.hpp"
#include "runtime/periodic_task.hpp"

namespace plaza::rooms {

/// Finds the rooms at start-up, keeps those of map files up to date, and has unwanted ones
/// unloaded. Lives on the control strand.
class MapWatcher {
 public:
  MapWatcher(const runtime::Strand& control, const settings::Settings& settings,
             store::Storage& storage, Catalogue& catalogue, RoomLoader& loader, MapFolder& folder);

  [[nodiscard]] RoomIndex& index() { return index_; }

  /// Fails for a bad map that was asked for by name, when there is no room at all, and for settings
  /// that would close a room that doesn't exist.
  [[nodiscard]] Async<Result<>> start();
  [[nodiscard]] Async<> stop();

 private:
  using Changes = std::vector<MapFolder::Change>;

  [[nodiscard]] Async<Result<>> open_uploads();
  /// `broken` has the keys of the maps that exist but didn't load.
  [[nodiscard]] Result<> check_settings(const std::set<std::string>& broken) const;
  /// Logs what it does. Fails if the files hold a bad map, or a named one isn't a map.
  [[nodiscard]] Async<Result<>> follow(const MapFolder::Change& change);
  /// Lists what it can of them, and returns those that are left to follow.
  [[nodiscard]] Async<Result<Changes>> skim(Changes changes);
  [[nodiscard]] Async<Result<>> adopt_stored(const std::string& id);
  [[nodiscard]] Async<> close_if_abandoned(std::string key);
  [[nodiscard]] Async<> follow_changes();
  /// Of the maps that have been read since the last call, now that their neighbours are there too.
  void log_dead_doors();
  Async<> rescan();

  const settings::Settings& settings_;
  store::Storage& storage_;
  Catalogue& catalogue_;
  RoomLoader& loader_;
  MapFolder& folder_;
  RoomIndex index_{settings_, storage_, catalogue_, loader_, folder_};
  /// The rooms that the store had something of at start-up, by their keys.
  std::multimap<std::string, std::string> stored_as_;
  /// By key. They wait here while the store fails.
  std::map<std::string, MapFolder::Change> to_follow_;
  runtime::WaitGroup scans_;
  runtime::PeriodicTask rescan_;
};

}  // namespace plaza::rooms
