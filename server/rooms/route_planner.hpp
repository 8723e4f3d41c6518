#pragma once

#include "rooms/atlas.hpp"
#include "rooms/room_loader.hpp"

namespace plaza::rooms {

/// Finds ways across rooms on a thread of its own, and loads each room that has to be priced. Every
/// node does that from its own copies, so no route waits for another node. Lives on the control
/// strand.
class RoutePlanner {
 public:
  RoutePlanner(const runtime::Strand& control, const settings::Auth& auth, Catalogue& catalogue,
               RoomLoader& loader);

  /// Refuses a room at either end that they may not enter, and a tile outside it. Addresses take
  /// turns, and so do the rooms where routes begin.
  [[nodiscard]] Async<Result<Route>> find(RouteQuery query, std::string address);
  /// Rises whenever a route may have changed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  [[nodiscard]] Result<> check_end(const identity::Principal& who, std::string& room) const;
  [[nodiscard]] Async<Atlas::Attempt> attempt(const RouteQuery& query, const std::string& address,
                                              Atlas::Progress& progress, Time end);
  /// False if the room can't be loaded.
  [[nodiscard]] Async<bool> chart(std::string key, std::string address);

  runtime::Strand control_;
  const settings::Auth& auth_;
  const Catalogue& catalogue_;
  RoomLoader& loader_;
  std::uint64_t revision_ = 0;
  runtime::KeyedMutex turns_;
  /// The worker's own.
  Atlas atlas_;
  runtime::Worker worker_{control_.runtime()};
};

}  // namespace plaza::rooms
