#include "rooms/room_loader.hpp"

#include "identity/secrets.hpp"
#include "rooms/idle_rooms.hpp"
#include "rooms/map_choice.hpp"
#include "telemetry/log.hpp"

namespace plaza::rooms {
namespace {

bool is_same(const StoredState& a, const StoredState& b) {
  return a.stamp == b.stamp && a.settings == b.settings && *a.edits == *b.edits;
}

/// Of what was read, so that a file's path and line ends don't matter.
std::string digest_of(const maps::Map& map) {
  auto digest = identity::hmac_sha256("map", maps::scene_json(map));
  std::vector<double> row(map.grid.width());
  for (int y = 0; y < map.grid.height(); ++y) {
    for (int x = 0; x < map.grid.width(); ++x) row[x] = map.grid.factor({x, y});
    digest = identity::hmac_sha256(
        digest, {reinterpret_cast<const char*>(row.data()), std::span{row}.size_bytes()});
  }
  return digest;
}

}  // namespace

void log_opened(const RoomDefinition& room, bool again) {
  using telemetry::Level;
  const auto& map = room.source->map;
  telemetry::log(Level::info, again ? "room reloaded" : "room opened",
                 {{"room", room.id},
                  {"map", room.source->file.string()},
                  {"width", map.grid.width()},
                  {"height", map.grid.height()}});
  for (const auto& warning : map.warnings) {
    telemetry::log(Level::warning, "map warning", {{"room", room.id}, {"cause", warning}});
  }
}

void log_not_loaded(const std::string& room, const Error& error, bool is_running) {
  telemetry::log(telemetry::Level::warning,
                 is_running ? "map not reloaded, so the room stays as it was" : "map skipped",
                 {{"room", room}, {"cause", error.message}});
}

ReadSource RoomLoader::reader_of(std::shared_ptr<const store::Upload> upload) const {
  return [this, upload = std::move(upload)](const maps::LoadOptions& options) -> Result<Source> {
    auto source = read_source(folder_, upload->map, upload, options);
    if (!source) return refused(ErrorCode::bad_message, source.error().message);
    return std::move(*source);
  };
}

Result<RoomDefinition> RoomLoader::define(const std::string& id, StoredState stored,
                                          const ReadSource& read,
                                          const RoomDefinition* earlier) const {
  const auto options = settings::for_room(settings_, id, {}, stored.settings).settings.map;
  auto source = earlier == nullptr ? nullptr : earlier->source;
  if (read) {
    auto fresh = read(options);
    if (!fresh) return refused(fresh);
    source = std::make_shared<Source>(std::move(*fresh));
  } else if (source->options != options) {
    auto fresh = read_source(folder_, source->file, source->upload, options);
    if (!fresh) return refused(ErrorCode::bad_message, fresh.error().message);
    source = std::make_shared<Source>(std::move(*fresh));
  }
  return define_room(settings_, id, std::move(source), std::move(stored), earlier);
}

Async<Result<>> RoomLoader::load(std::string id, const MapFolder::Change* files) {
  const auto key = room_key(id);
  auto room = catalogue_.find(key);
  const auto earlier = room ? room->definition : nullptr;
  const auto known = earlier ? earlier->stored.stamp.revision : "";
  auto stored = co_await storage_.read(
      [&](store::Store& store) { return store.room(key, known, world::Chat::history_lines); });
  if (!stored) co_return refused(stored);
  doubted_.erase(key);

  const bool is_upload = files == nullptr && (!room || room->summary->uploaded);
  if (is_upload && stored->stamp.revision.empty()) {
    catalogue_.retire(key);
    co_return Result<>{};
  }
  const bool is_news = files != nullptr || !room || !room->was_read || earlier;
  if (files == nullptr && !is_upload && !earlier) files = &room->files;
  ReadSource read;
  if (files != nullptr) {
    read = [&](const maps::LoadOptions& options) {
      return choose_map(folder_, *files, options, earlier && !earlier->source->upload);
    };
  } else if (is_upload && stored->upload) {
    read = reader_of(std::make_shared<store::Upload>(std::move(*stored->upload)));
  }

  // A room keeps its id when its file is renamed to another spelling.
  if (room) id = room->summary->id;
  std::optional<Result<RoomDefinition>> definition;
  co_await runtime::run_on(worker_, [&] {
    auto state = state_of(*stored);
    if (!read && is_same(state, earlier->stored)) return;
    definition = define(id, std::move(state), read, earlier.get());
  });
  if (definition && !*definition) {
    if (room && !earlier && room->summary->uploaded == is_upload) catalogue_.retire(key);
    co_return refused(*definition);
  }
  const auto before = room;
  if (definition) room = catalogue_.install(std::move(**definition));
  if (before && files == nullptr) room->files = before->files;
  if (files != nullptr) room->files = *files;
  room->was_read = true;
  if (read && is_news) log_opened(*room->definition, earlier != nullptr);
  // Where people are talking, the room knows more than the store.
  if (room->players == 0) catalogue_.recall(*room, stored->chat);
  co_return Result<>{};
}

Async<Result<runtime::Guard>> RoomLoader::hold(std::string id) {
  runtime::Guard turn;
  auto room = catalogue_.find(id);
  if (room && !room->is_running()) {
    turn = co_await catalogue_.take_turn(room->ref().key);
    room = catalogue_.find(id);
  }
  if (room && !room->is_running()) {
    const auto loaded = co_await load(id);
    if (!loaded && loaded.error().code == ErrorCode::unavailable) co_return refused(loaded);
    if (!loaded) log_not_loaded(room->summary->id, loaded.error(), false);
  }
  co_return catalogue_.get(id).map([this](const RoomPtr& found) { return catalogue_.hold(found); });
}

Async<> RoomLoader::unload_unwanted() {
  const auto unwanted =
      rooms_to_unload(catalogue_.running(), settings_.limits.idle_rooms, control_.now());
  for (const auto& room : unwanted) {
    if (room->ref().key == room_key(settings_.default_room)) continue;
    const auto turn = co_await catalogue_.take_turn(room->ref().key);
    co_await catalogue_.unload(room);
  }
}

Async<Result<>> RoomLoader::reload(std::string id) {
  const auto turn = co_await catalogue_.take_turn(room_key(id));
  co_return co_await load(std::move(id));
}

Async<> RoomLoader::reload_doubted() {
  const auto keys = doubted_;
  for (const auto& key : keys) std::ignore = co_await reload(key);
}

Async<std::map<std::string, std::string>> RoomLoader::map_digests() {
  const auto running = catalogue_.running();
  for (const auto& entry : running) {
    auto& room = *entry.second;
    const auto definition = room.definition;
    if (!definition || room.summary->uploaded || !room.digest.empty()) continue;
    const auto digest =
        co_await runtime::ask(worker_, [&] { return digest_of(definition->source->map); });
    if (room.summary == definition->summary) room.digest = digest;
  }
  std::map<std::string, std::string> by_room;
  for (const auto& [key, room] : catalogue_.all()) {
    if (!room->summary->uploaded) by_room.emplace_hint(by_room.end(), key, room->digest);
  }
  co_return by_room;
}

}  // namespace plaza::rooms
