#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "host/live_room.hpp"

namespace plaza::host {

struct RoomEntry {
  std::shared_ptr<const Layout> layout;
  std::shared_ptr<LiveRoom> live;
  /// With those who may still resume.
  std::size_t players = 0;
  /// On other nodes of a cluster, when they were last counted.
  std::size_t players_elsewhere = 0;
  /// Its file is gone, so it closes once it is empty.
  bool orphaned = false;
  /// Set while its tables are being built.
  std::optional<std::stop_source> preparing;

  [[nodiscard]] const std::string& id() const { return layout->id; }
};

/// Reads a room's map with the options that its settings give. Runs on the reader's thread.
using ReadSource = std::function<Outcome<Source>(const maps::LoadOptions&)>;

/// The rooms that there are, and every change to one. Lives on the lobby's strand.
class Rooms {
 public:
  Rooms(Services& services, const RoomReports& reports) : services_{services}, reports_{reports} {}

  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<RoomEntry> find(std::string_view id) const;
  [[nodiscard]] Outcome<std::shared_ptr<RoomEntry>> get(std::string_view id) const;
  /// For a join that names none.
  [[nodiscard]] std::string default_id() const;
  [[nodiscard]] const auto& all() const { return rooms_; }

  /// Opens a room with the edits, settings and chat stored for it, or gives an open one this map.
  /// `keep` may store the map once it has proved good.
  [[nodiscard]] Async<Outcome<>> open(std::string id, ReadSource read,
                                      std::function<store::Outcome<>(store::Store&)> keep = {});
  /// Closes a room, and opens it as the store now has it. Without `read`, it keeps its map. Nobody
  /// may be in it.
  [[nodiscard]] Async<Outcome<>> reopen(std::string id, ReadSource read);
  /// Nobody may be in it.
  void close(const std::string& id);

  /// Returns the tiles as they now are, once that is durable and the room has told everyone.
  [[nodiscard]] Async<Outcome<std::vector<protocol::EditedTile>>> edit(
      std::string id, std::vector<protocol::TileEdit> edits);

  /// A key without a value goes back to what it would be without an admin.
  using SettingChanges = std::map<std::string, std::optional<std::string>>;
  [[nodiscard]] Async<Outcome<>> configure(std::string id, SettingChanges changes);

  /// Builds the room's missing search tables in the background, if anyone is there to need them.
  void prepare(const std::shared_ptr<RoomEntry>& room);

 private:
  struct Stored {
    settings::TextByKey settings;
    std::shared_ptr<const Edits> edits;
    std::vector<world::Remark> history;
  };

  [[nodiscard]] Async<Outcome<Stored>> load_stored(const std::string& id);
  [[nodiscard]] Outcome<Layout> lay_out(const std::string& id, const Stored& stored,
                                        const ReadSource& read, const Layout* earlier) const;
  void add(Layout layout, std::vector<world::Remark> history);
  void rebuild(const std::shared_ptr<RoomEntry>& room, Layout layout);
  Async<> build_tables(std::shared_ptr<RoomEntry> room);

  Services& services_;
  const RoomReports& reports_;
  std::map<std::string, std::shared_ptr<RoomEntry>, std::less<>> rooms_;
  /// Changes to a room are made one after another, each on the layout of the one before.
  std::map<std::string, Turns> turns_;
};

/// Reads a map from disk, or else from an upload.
[[nodiscard]] tl::expected<Source, maps::LoadError> read_source(
    const std::filesystem::path& file, std::shared_ptr<const store::Upload> upload,
    const maps::LoadOptions& options);

}  // namespace plaza::host
