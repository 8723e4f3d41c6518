#include "host/room_sources.hpp"

#include "core/text.hpp"
#include "telemetry/log.hpp"

namespace plaza::host {
namespace {

using telemetry::Level;
using telemetry::log;

constexpr Millis scan_interval{400};

/// Of a change's files, the newest that is a map.
struct Choice {
  /// ErrorCode::no_room where none of them is a map at all.
  Outcome<Source> source;
  std::vector<std::filesystem::path> files_read;
};

Choice choose_map(const MapFiles::Change& change, const maps::LoadOptions& options,
                  bool is_running) {
  Choice choice{refused(ErrorCode::no_room, "")};
  const auto note = [&](const auto& files) {
    choice.files_read.insert(choice.files_read.end(), files.begin(), files.end());
  };
  for (const auto& file : change.files) {
    auto source = read_source(file, nullptr, options);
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

ReadSource upload_reader(std::shared_ptr<const store::Upload> upload) {
  return [upload = std::move(upload)](const maps::LoadOptions& options) -> Outcome<Source> {
    auto source = read_source(upload->map, upload, options);
    if (!source) return refused(ErrorCode::bad_message, source.error().message);
    return std::move(*source);
  };
}

void log_opened(const Layout& layout, bool again) {
  const auto& map = layout.source->map;
  log(Level::info, again ? "room reloaded" : "room opened",
      {{"room", layout.id},
       {"map", layout.source->file.string()},
       {"width", map.grid.width()},
       {"height", map.grid.height()}});
  for (const auto& warning : map.warnings) {
    log(Level::warning, "map warning", {{"room", layout.id}, {"cause", warning}});
  }
}

void log_not_loaded(const std::string& room, const protocol::Error& error, bool is_running) {
  log(Level::warning, is_running ? "map not reloaded, so the room stays as it was" : "map skipped",
      {{"room", room}, {"cause", error.message}});
}

}  // namespace

RoomSources::RoomSources(Services& services, Rooms& rooms)
    : services_{services},
      rooms_{rooms},
      files_{services.settings.paths.maps.empty() ? std::vector{services.settings.paths.town}
                                                  : services.settings.paths.maps},
      timer_{services.lobby} {}

Async<Outcome<>> RoomSources::start() {
  std::string first_fault;
  const auto changes = co_await ask(services_.reader, [this] { return files_.scan(); });
  for (const auto& change : changes) {
    const auto opened = co_await follow(change);
    if (opened) continue;
    if (change.named || opened.error().code == ErrorCode::unavailable) co_return opened;
    log_not_loaded(change.room, opened.error(), false);
    if (first_fault.empty()) first_fault = opened.error().message;
  }
  const auto uploads = co_await open_uploads();
  if (!uploads) co_return uploads;

  if (rooms_.all().empty()) {
    co_return refused(ErrorCode::no_room,
                      !first_fault.empty()
                          ? first_fault
                          : "There is no map to serve. Give --maps a Tiled or Moving AI map, or a "
                            "folder with .tmx, .tmj, .json or .map files directly in it.");
  }
  if (const auto room = rooms_.get(rooms_.default_id()); !room) {
    co_return refused(ErrorCode::no_room, "rooms.default: " + room.error().message);
  }
  for (const auto& [id, given] : services_.settings.given_by_room) {
    const auto spelt_alike = [&name = id](const auto& room) {
      return ascii_lower(room.first) == name;
    };
    if (std::ranges::none_of(rooms_.all(), spelt_alike)) {
      log(Level::warning, "settings name a room that doesn't exist", {{"room", id}});
    }
  }
  watch();
  co_return Outcome<>{};
}

Async<Outcome<>> RoomSources::open_uploads() {
  const auto ids =
      co_await services_.storage.call([](store::Store& store) { return store.uploaded_rooms(); });
  if (!ids) co_return refused(ids);
  for (const auto& id : *ids) {
    if (rooms_.find(id)) {
      log(Level::warning, "a map file hides the upload of its name", {{"room", id}});
      continue;
    }
    auto upload =
        co_await services_.storage.call([&](store::Store& store) { return store.upload(id); });
    if (!upload) co_return refused(upload);
    if (!*upload) continue;
    auto read = upload_reader(std::make_shared<store::Upload>(std::move(**upload)));
    const auto opened = co_await rooms_.open(id, std::move(read));
    if (opened) log_opened(*rooms_.find(id)->layout, false);
    if (!opened) log_not_loaded(id, opened.error(), false);
  }
  co_return Outcome<>{};
}

Async<Outcome<>> RoomSources::follow(MapFiles::Change change) {
  const auto running = rooms_.find(change.room);
  const bool from_file = running && !running->layout->source->upload;
  ReadSource read = [&](const maps::LoadOptions& options) {
    auto choice = choose_map(change, options, from_file);
    files_.depend_on(change.room, choice.files_read);
    return std::move(choice.source);
  };
  const auto opened = co_await rooms_.open(change.room, std::move(read));
  if (opened) {
    log_opened(*rooms_.find(change.room)->layout, running != nullptr);
  } else if (opened.error().code != ErrorCode::no_room) {
    co_return opened;
  } else if (from_file) {
    running->orphaned = true;
    log(Level::warning, "map gone, so its room closes once it is empty", {{"room", change.room}});
  }
  co_return Outcome<>{};
}

void RoomSources::watch() {
  if (services_.stopping) return;
  timer_.set(now() + scan_interval, [this] { services_.lobby.spawn(rescan()); });
}

Async<> RoomSources::rescan() {
  const auto changes = co_await ask(services_.reader, [this] { return files_.scan(); });
  for (const auto& change : changes) {
    if (services_.stopping) break;
    const auto opened = co_await follow(change);
    if (!opened) log_not_loaded(change.room, opened.error(), rooms_.find(change.room) != nullptr);
  }
  std::vector<std::string> abandoned;
  for (const auto& [id, room] : rooms_.all()) {
    if (room->orphaned && room->players == 0) abandoned.push_back(id);
  }
  for (const auto& id : abandoned) rooms_.close(id);
  watch();
}

Async<Outcome<std::vector<std::string>>> RoomSources::upload(std::string id, store::Upload upload) {
  if (const auto fault = protocol::check_slug(id); fault || id.empty()) {
    co_return refused(ErrorCode::bad_message, "A room's id " + fault.value_or("is needed") + '.');
  }
  const auto running = rooms_.find(id);
  if (running && !running->layout->source->upload) {
    co_return refused(ErrorCode::bad_message,
                      "The room " + id + " comes from a map file. Choose another id.");
  }
  const auto files = std::make_shared<const store::Upload>(std::move(upload));
  auto read = upload_reader(files);
  const auto keep = [&](store::Store& store) { return store.save_upload(id, *files); };
  const auto opened = co_await rooms_.open(id, std::move(read), keep);
  if (!opened) co_return refused(opened);
  const auto layout = rooms_.find(id)->layout;
  log_opened(*layout, running != nullptr);
  co_return layout->source->map.warnings;
}

Async<Outcome<>> RoomSources::remove_upload(std::string id) {
  const auto room = rooms_.get(id);
  if (!room) co_return refused(room);
  if (!(*room)->layout->source->upload) {
    co_return refused(ErrorCode::bad_message,
                      "That room comes from a map file. Remove the file to close it.");
  }
  if (id == services_.settings.default_room || rooms_.all().size() == 1) {
    co_return refused(ErrorCode::bad_message, "That room is where everyone arrives.");
  }
  co_return co_await services_.storage.call(
      [&](store::Store& store) { return store.remove_room(id); });
}

Async<Outcome<>> RoomSources::refresh(std::string id) {
  const auto running = rooms_.find(id);
  const auto known = running ? running->layout->source->upload : nullptr;
  ReadSource read;
  if (!running || known) {
    auto upload =
        co_await services_.storage.call([&](store::Store& store) { return store.upload(id); });
    if (!upload) co_return refused(upload);
    if (!*upload) {
      rooms_.close(id);
    } else if (!known || *known != **upload) {
      read = upload_reader(std::make_shared<store::Upload>(std::move(**upload)));
    }
  }
  co_return co_await rooms_.reopen(id, std::move(read));
}

}  // namespace plaza::host
