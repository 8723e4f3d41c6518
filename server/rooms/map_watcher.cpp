#include "rooms/map_watcher.hpp"

#include "telemetry/log.hpp"

namespace plaza::rooms {
namespace {

using telemetry::Level;
using telemetry::log;

constexpr Millis scan_interval{400};

/// Of a change's files, the newest that is a map.
struct Choice {
  /// ErrorCode::no_room where none of them is a map at all.
  Result<Source> source;
  std::vector<std::filesystem::path> files_read;
};

Choice choose_map(const RoomLoader& loader, const MapFolder::Change& change,
                  const maps::LoadOptions& options, bool is_running) {
  Choice choice{refused(ErrorCode::no_room, "")};
  const auto note = [&](const auto& files) {
    choice.files_read.insert(choice.files_read.end(), files.begin(), files.end());
  };
  for (const auto& file : change.files) {
    auto source = loader.read_source(file, nullptr, options);
    if (choice.source) {
      if (!source && source.error().not_a_map) continue;
      log(Level::warning, "two maps have one name, so the newer is used",
          {{"room", change.room},
           {"used", choice.source->file.string()},
           {"older", file.string()}});
    } else if (source) {
      if (choice.source.error().code != ErrorCode::no_room) {
        log(Level::warning, "map not loaded, so an older one of its name is used",
            {{"room", change.room}, {"cause", choice.source.error().message}});
      }
      note(source->map.sources);
      choice.source = std::move(*source);
    } else if (!source.error().not_a_map || change.named || change.files.size() == 1) {
      note(source.error().sources);
      // A running room's file that is no map any more is most likely half saved.
      const bool broken = !source.error().not_a_map || change.named || is_running;
      choice.source =
          refused(broken ? ErrorCode::bad_message : ErrorCode::no_room, source.error().message);
      if (is_running) break;
    }
  }
  return choice;
}

void log_not_loaded(const std::string& room, const Error& error, bool is_running) {
  log(Level::warning, is_running ? "map not reloaded, so the room stays as it was" : "map skipped",
      {{"room", room}, {"cause", error.message}});
}

}  // namespace

MapWatcher::MapWatcher(const runtime::Strand& control, const settings::Settings& settings,
                       store::Storage& storage, Catalogue& catalogue, RoomLoader& loader,
                       MapFolder& folder)
    : settings_{settings},
      storage_{storage},
      catalogue_{catalogue},
      loader_{loader},
      folder_{folder},
      rescan_{control, scan_interval, [this] { return rescan(); }} {}

Async<Result<>> MapWatcher::start() {
  const auto used = co_await storage_.call([](store::Store& store) { return store.used_rooms(); });
  if (!used) co_return refused(used);
  for (const auto& id : *used) stored_as_.emplace(room_key(id), id);

  std::string first_fault;
  std::set<std::string> broken;
  const auto changes = co_await runtime::ask(loader_.worker(), [this] { return folder_.scan(); });
  for (const auto& change : changes) {
    const auto opened = co_await follow(change);
    if (opened) continue;
    if (change.named || opened.error().code == ErrorCode::unavailable) co_return opened;
    log_not_loaded(change.room, opened.error(), false);
    broken.insert(room_key(change.room));
    if (first_fault.empty()) first_fault = opened.error().message;
  }
  const auto uploads = co_await open_uploads();
  if (!uploads) co_return uploads;

  if (catalogue_.all().empty()) {
    co_return refused(ErrorCode::no_room,
                      !first_fault.empty()
                          ? first_fault
                          : "There is no map to serve. Give --maps a Tiled or Moving AI map, or a "
                            "folder with .tmx, .tmj, .json or .map files directly in it.");
  }
  const auto sound = check_settings(broken);
  if (sound) rescan_.start();
  co_return sound;
}

Async<> MapWatcher::stop() {
  rescan_.stop();
  co_await scans_.wait();
}

Result<> MapWatcher::check_settings(const std::set<std::string>& broken) const {
  if (const auto room = catalogue_.get(catalogue_.default_for({})); !room) {
    return refused(ErrorCode::no_room, "rooms.default: " + room.error().message);
  }
  for (const auto& [key, given] : settings_.given_by_room) {
    if (catalogue_.find(key) || broken.contains(key)) continue;
    // A slip of the pen here would leave the room that was meant open.
    if (const auto* lock = settings::lock_given_for(settings_, key)) {
      return refused(ErrorCode::no_room, lock->origin +
                                             ": room.access or room.password is set for the room " +
                                             protocol::quote(key) +
                                             ", which doesn't exist. Mend its id, or take it out.");
    }
    log(Level::warning, "settings name a room that doesn't exist", {{"room", key}});
  }
  return {};
}

Async<Result<>> MapWatcher::open_uploads() {
  const auto ids =
      co_await storage_.call([](store::Store& store) { return store.uploaded_rooms(); });
  if (!ids) co_return refused(ids);
  for (const auto& id : *ids) {
    if (catalogue_.find(id)) {
      log(Level::warning, "a map file hides the upload of its name", {{"room", id}});
      continue;
    }
    const auto opened = co_await loader_.reload(id);
    if (!opened && opened.error().code == ErrorCode::unavailable) co_return opened;
    if (!opened) log_not_loaded(id, opened.error(), false);
  }
  co_return Result<>{};
}

/// Data of format 1 is stored under a room's id as it was spelt, and only the files tell which of
/// several spellings was in use.
Async<Result<>> MapWatcher::adopt_stored(const std::string& id) {
  const auto key = room_key(id);
  std::string spelling;
  const auto rank = [&](const std::string& each) { return std::pair{each == id, each == key}; };
  for (auto [each, end] = stored_as_.equal_range(key); each != end; ++each) {
    if (spelling.empty() || rank(each->second) > rank(spelling)) spelling = each->second;
  }
  if (!spelling.empty() && spelling != key) {
    const auto renamed = co_await storage_.call(
        [&](store::Store& store) { return store.rename_room(spelling, key); });
    if (!renamed) co_return renamed;
  }
  stored_as_.erase(key);
  co_return Result<>{};
}

Async<Result<>> MapWatcher::follow(const MapFolder::Change& change) {
  const auto turn = co_await catalogue_.take_turn(room_key(change.room));
  const auto adopted = co_await adopt_stored(change.room);
  if (!adopted) co_return adopted;

  const auto running = catalogue_.find(change.room);
  const bool from_file = running && !running->definition->source->upload;
  ReadSource read = [&](const maps::LoadOptions& options) {
    auto choice = choose_map(loader_, change, options, from_file);
    folder_.depend_on(change.room, choice.files_read);
    return std::move(choice.source);
  };
  const auto opened = co_await loader_.load(change.room, std::move(read));
  if (!opened && opened.error().code != ErrorCode::no_room) co_return opened;
  if (from_file) running->orphaned = !opened;
  if (from_file && !opened) {
    log(Level::warning, "map gone, so its room closes once it is empty", {{"room", change.room}});
  }
  co_return Result<>{};
}

Async<> MapWatcher::close_if_abandoned(std::string key) {
  const auto turn = co_await catalogue_.take_turn(key);
  const auto room = catalogue_.find(key);
  if (!room || !room->orphaned || room->players > 0) co_return;
  catalogue_.retire(key);
  // The file may have hidden an upload.
  std::ignore = co_await loader_.load(key);
}

Async<> MapWatcher::rescan() {
  const auto scanning = scans_.enter();
  co_await loader_.reload_doubted();
  const auto changes = co_await runtime::ask(loader_.worker(), [this] { return folder_.scan(); });
  for (const auto& change : changes) to_follow_[room_key(change.room)] = change;
  while (!to_follow_.empty()) {
    const auto& change = to_follow_.begin()->second;
    const auto opened = co_await follow(change);
    if (!opened && opened.error().code == ErrorCode::unavailable) co_return;
    if (!opened) {
      log_not_loaded(change.room, opened.error(), catalogue_.find(change.room) != nullptr);
    }
    to_follow_.erase(to_follow_.begin());
  }

  std::vector<std::string> abandoned;
  for (const auto& [key, room] : catalogue_.all()) {
    if (room->orphaned && room->players == 0) abandoned.push_back(key);
  }
  for (const auto& key : abandoned) co_await close_if_abandoned(key);
}

}  // namespace plaza::rooms
