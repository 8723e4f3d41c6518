#pragma once

#include "host/map_files.hpp"
#include "host/rooms.hpp"

namespace plaza::host {

/// Makes rooms of map files and of uploads, and keeps them up to date. Lives on the lobby's strand.
class RoomSources {
 public:
  RoomSources(Services& services, Rooms& rooms);

  /// Opens every room, and begins to watch the files. Fails for a bad map that was asked for by
  /// name, and when there is no room at all.
  [[nodiscard]] Async<Outcome<>> start();
  void stop() { timer_.cancel(); }

  /// Checks an upload, stores it, and opens or replaces its room. Returns the map's warnings.
  [[nodiscard]] Async<Outcome<std::vector<std::string>>> upload(std::string id,
                                                                store::Upload upload);
  /// Removes an uploaded room from the store. It stays open until Rooms::close().
  [[nodiscard]] Async<Outcome<>> remove_upload(std::string id);
  /// Takes up all that other nodes have done to a room: it may open or close. Nobody may be in it.
  [[nodiscard]] Async<Outcome<>> refresh(std::string id);

 private:
  [[nodiscard]] Async<Outcome<>> open_uploads();
  /// Logs what it does. Fails if the files hold a bad map, or a named one isn't a map.
  [[nodiscard]] Async<Outcome<>> follow(MapFiles::Change change);
  void watch();
  Async<> rescan();

  Services& services_;
  Rooms& rooms_;
  /// The reader's own.
  MapFiles files_;
  Timer timer_;
};

}  // namespace plaza::host
