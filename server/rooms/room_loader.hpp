#pragma once

#include "rooms/catalogue.hpp"

namespace plaza::rooms {

/// Reads a room's map with the options that its settings give. Runs on the loader's worker.
using ReadSource = std::function<Result<Source>(const maps::LoadOptions&)>;

/// Makes definitions of maps and of what the store has. Lives on the control strand.
class RoomLoader {
 public:
  RoomLoader(const runtime::Strand& control, const settings::Settings& settings,
             store::Storage& storage, Catalogue& catalogue, MapFolder& folder)
      : control_{control},
        settings_{settings},
        storage_{storage},
        catalogue_{catalogue},
        folder_{folder},
        worker_{control.runtime()} {}

  /// Makes the room what the store says: it may open, change or go. With `files`, those have its
  /// map. A room that isn't running goes if its files are gone, or its upload can't be loaded. Call
  /// it in the room's turn.
  [[nodiscard]] Async<Result<>> load(std::string id, const MapFolder::Change* files = nullptr);
  /// Likewise, and takes that turn.
  [[nodiscard]] Async<Result<>> reload(std::string id);

  /// Has the room running, for as long as the guard lives. It may take the room's turn. The
  /// loads that one address causes go one at a time, so that others wait for one.
  [[nodiscard]] Async<Result<runtime::Guard>> hold(std::string id, std::string address = {});
  [[nodiscard]] Async<> unload_unwanted();
  /// Gives each running copy the map that its template now has.
  [[nodiscard]] Async<> follow_templates();
  /// No more rooms are started.
  void stop() { stopping_ = true; }

  /// A write has failed that may have been stored all the same. The doubt lasts until a load().
  void doubt(std::string key) { doubted_.insert(std::move(key)); }
  [[nodiscard]] bool doubts(const std::string& key) const { return doubted_.contains(key); }
  [[nodiscard]] Async<> reload_doubted();
  /// Reloads the room, and doubts it if the store fails.
  [[nodiscard]] Async<> renew(std::string key);

  /// A digest of each map file, by room. It is empty for one that hasn't been loaded.
  [[nodiscard]] Async<std::map<std::string, std::string>> map_digests();

  /// Where define() and a ReadSource, which block, are called. So are the folder's calls.
  [[nodiscard]] runtime::Worker& worker() { return worker_; }
  /// Without `read`, the map is that of `earlier`.
  [[nodiscard]] Result<RoomDefinition> define(const std::string& id, StoredState stored,
                                              const ReadSource& read,
                                              const RoomDefinition* earlier) const;
  [[nodiscard]] ReadSource reader_of(std::shared_ptr<const store::Upload> upload) const;

 private:
  /// Only lists it, unless it is running or held, and its template is running. So it never waits
  /// for a second room's turn.
  [[nodiscard]] Async<Result<>> load_copy(const std::string& key, const store::StoredRoom& stored);
  [[nodiscard]] Async<Result<>> wake(RoomPtr room);
  /// Empty where the running map still holds.
  [[nodiscard]] ReadSource reader_for(const Room* room, const MapFolder::Change* files,
                                      store::StoredRoom& stored) const;
  /// Nothing if it is the same as `earlier`. Blocks.
  [[nodiscard]] std::optional<Result<RoomDefinition>> redefine(const std::string& id,
                                                               const store::StoredRoom& stored,
                                                               const ReadSource& read,
                                                               const RoomDefinition* earlier) const;

  runtime::Strand control_;
  const settings::Settings& settings_;
  store::Storage& storage_;
  Catalogue& catalogue_;
  MapFolder& folder_;
  std::set<std::string> doubted_;
  runtime::KeyedMutex turns_by_address_;
  std::atomic<bool> stopping_ = false;
  runtime::Worker worker_;
};

void log_opened(const RoomDefinition& room, bool again);
void log_not_loaded(const std::string& room, const Error& error, bool is_running);

}  // namespace plaza::rooms
