#pragma once

#include "rooms/room_loader.hpp"

namespace plaza::rooms {

/// Lists rooms in the catalogue without loading them, for sites that have too many to load at once.
/// Of each map it reads only the doors, and the properties, which can name and close its room.
/// Lives on the control strand.
class RoomIndex {
 public:
  /// An upload has no files.
  using Candidate = MapFolder::Change;

  RoomIndex(const settings::Settings& settings, store::Storage& storage, Catalogue& catalogue,
            RoomLoader& loader, const MapFolder& folder)
      : settings_{settings},
        storage_{storage},
        catalogue_{catalogue},
        loader_{loader},
        folder_{folder} {}

  /// Returns those that must be loaded instead: the running ones, and any whose
  /// files leave a doubt. With few candidates, that is all.
  [[nodiscard]] Async<Result<std::vector<Candidate>>> add(std::vector<Candidate> candidates);

  /// Takes up what other nodes have done to a room, and loads no map that can wait until it is
  /// wanted.
  [[nodiscard]] Async<Result<>> refresh(std::string key);

 private:
  [[nodiscard]] Async<Result<>> add_page(std::span<Candidate> page, std::vector<Candidate>& left);
  [[nodiscard]] Async<Result<store::RoomHead>> head_of(std::string key, store::Maps maps);
  /// Null if the room must be loaded.
  [[nodiscard]] Async<Result<SummaryPtr>> summary_by(const std::string& key, const Room* known,
                                                     const store::RoomHead& head);
  /// Likewise. Blocks.
  [[nodiscard]] SummaryPtr skim(const Candidate& candidate, const store::RoomHead& stored) const;

  const settings::Settings& settings_;
  store::Storage& storage_;
  Catalogue& catalogue_;
  RoomLoader& loader_;
  const MapFolder& folder_;
};

}  // namespace plaza::rooms
