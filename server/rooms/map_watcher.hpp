#pragma once

#include "rooms/room_loader.hpp"
#include "runtime/periodic_task.hpp"

namespace plaza::rooms {

/// Opens the rooms at start-up, and keeps those of map files up to date. Lives on the control
/// strand.
class MapWatcher {
 public:
  MapWatcher(const runtime::Strand& control, const settings::Settings& settings,
             store::Storage& storage, Catalogue& catalogue, RoomLoader& loader, MapFolder& folder);

  /// Fails for a bad map that was asked for by name, when there is no room at all, and for settings
  /// that would close a room that doesn't exist.
  [[nodiscard]] Async<Result<>> start();
  [[nodiscard]] Async<> stop();

 private:
  [[nodiscard]] Async<Result<>> open_uploads();
  /// `broken` has the keys of the maps that exist but didn't load.
  [[nodiscard]] Result<> check_settings(const std::set<std::string>& broken) const;
  /// Logs what it does. Fails if the files hold a bad map, or a named one isn't a map.
  [[nodiscard]] Async<Result<>> follow(const MapFolder::Change& change);
  [[nodiscard]] Async<Result<>> adopt_stored(const std::string& id);
  [[nodiscard]] Async<> close_if_abandoned(std::string key);
  Async<> rescan();

  const settings::Settings& settings_;
  store::Storage& storage_;
  Catalogue& catalogue_;
  RoomLoader& loader_;
  MapFolder& folder_;
  /// The rooms that the store had something of at start-up, by their keys.
  std::multimap<std::string, std::string> stored_as_;
  /// By key: those that the store failed to give.
  std::map<std::string, MapFolder::Change> to_follow_;
  runtime::WaitGroup scans_;
  runtime::PeriodicTask rescan_;
};

}  // namespace plaza::rooms
