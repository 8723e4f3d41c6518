#include "rooms/room_loader.hpp"

#include "identity/secrets.hpp"
#include "protocol/json_writer.hpp"
#include "rooms/idle_rooms.hpp"
#include "rooms/map_choice.hpp"
#include "rooms/templates.hpp"
#include "telemetry/log.hpp"

namespace plaza::rooms {
namespace {

bool is_same(const StoredState& a, const StoredState& b) {
  return a.stamp == b.stamp && a.settings == b.settings && *a.edits == *b.edits &&
         *a.places == *b.places && a.copy == b.copy;
}

/// Quick, and may be wrong only in saying yes.
bool is_behind(const StoredState& known, const StoredState& now) {
  return known.edits != now.edits || known.places != now.places || known.settings != now.settings;
}

/// Of what was read, so that a file's path and line ends don't matter.
std::string digest_of(const maps::Map& map) {
  auto digest = identity::hmac_sha256("map", maps::scene_json(map) + protocol::to_json(map.places));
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
  const auto share = [&](Source& fresh) {
    fresh.room_key = room_key(id);
    source = std::make_shared<Source>(std::move(fresh));
  };
  if (read) {
    auto fresh = read(options);
    if (!fresh) return refused(fresh);
    share(*fresh);
  } else if (source->options != options && !stored.copy) {
    auto fresh = read_source(folder_, source->file, source->upload, options);
    if (!fresh) return refused(ErrorCode::bad_message, fresh.error().message);
    share(*fresh);
  }
  return define_room(settings_, id, std::move(source), std::move(stored), earlier);
}

ReadSource RoomLoader::reader_for(const Room* room, const MapFolder::Change* files,
                                  store::StoredRoom& stored) const {
  const bool has_files = room != nullptr && !room->summary->uploaded;
  const bool is_running = has_files && room->is_running();
  if (files == nullptr && !has_files && stored.upload) {
    return reader_of(std::make_shared<store::Upload>(std::move(*stored.upload)));
  }
  if (files == nullptr && (!has_files || is_running)) return {};
  const auto standing = is_running  ? Standing::running
                        : has_files ? Standing::listed
                                    : Standing::unknown;
  return [this, own = files != nullptr ? *files : room->files, standing](const auto& options) {
    return choose_map(folder_, own, options, standing);
  };
}

std::optional<Result<RoomDefinition>> RoomLoader::redefine(const std::string& id,
                                                           const store::StoredRoom& stored,
                                                           const ReadSource& read,
                                                           const RoomDefinition* earlier) const {
  if (stopping_ && earlier == nullptr)
    return refused(ErrorCode::unavailable, "The server is stopping.");
  auto state = state_of(stored);
  if (!read && is_same(state, earlier->stored)) return std::nullopt;
  return define(id, std::move(state), read, earlier);
}

Async<Result<>> RoomLoader::load_copy(const std::string& key, const store::StoredRoom& stored) {
  const RoomRef ref{key, stored.stamp.incarnation};
  const auto room = catalogue_.find(ref);
  const auto earlier = room ? room->definition : nullptr;
  const auto model = catalogue_.model(stored.copy->of);
  if (!earlier && (!room || room->holds == 0 || !model || stopping_)) {
    catalogue_.list(summarize_copy(settings_, ref, stored.settings, stored.places, *stored.copy));
    co_return Result<>{};
  }
  const bool is_overflow = stored.copy->kind == store::Copy::Kind::overflow;
  if (is_overflow && !model) co_return Result<>{};
  const auto source = (model ? model : earlier)->source;
  auto next = co_await runtime::ask(worker_, [&]() -> std::optional<RoomDefinition> {
    auto state = state_of(stored);
    if (is_overflow) lay_over(model->stored, settings_, state);
    if (earlier && earlier->source == source && is_same(state, earlier->stored))
      return std::nullopt;
    return define_room(settings_, key, source, std::move(state), earlier.get(), model.get());
  });
  if (next) catalogue_.install(std::move(*next));
  if (is_overflow) room->follows = model->stored;
  if (room->players == 0) catalogue_.recall(*room, stored.chat);
  co_return Result<>{};
}

Async<Result<>> RoomLoader::load(std::string id, const MapFolder::Change* files) {
  const auto key = room_key(id);
  const auto known = catalogue_.find(key);
  const auto earlier = known ? known->definition : nullptr;
  const auto revision = earlier ? earlier->stored.stamp.revision : "";
  auto stored = co_await storage_.read(
      [&](store::Store& store) { return store.room(key, revision, world::Chat::history_lines); });
  if (!stored) co_return refused(stored);
  doubted_.erase(key);

  const bool is_upload = files == nullptr && (!known || known->summary->uploaded);
  if (stored->copy && is_upload) co_return co_await load_copy(key, *stored);
  if (stored->copy) {
    // Otherwise the map would get that room's settings and places.
    co_return refused(ErrorCode::bad_message, "A room that was made from a template has the id " +
                                                  protocol::quote(key) +
                                                  ". Remove that room, or rename the map.");
  }
  if (is_upload && stored->stamp.revision.empty()) {
    catalogue_.retire(key);
    co_return Result<>{};
  }
  // A room keeps its id when its file is renamed to another spelling.
  if (known) id = known->summary->id;
  const auto read = reader_for(known.get(), files, *stored);
  auto next =
      co_await runtime::ask(worker_, [&] { return redefine(id, *stored, read, earlier.get()); });
  if (next && !*next) {
    const bool is_its_own_map = known && known->summary->uploaded == is_upload;
    const bool is_lasting = next->error().code != ErrorCode::unavailable;
    if (is_its_own_map && is_lasting && !earlier) {
      if (is_upload || next->error().code == ErrorCode::no_room) {
        catalogue_.retire(key);
      } else {
        // It stays listed, but no longer as the room for newcomers.
        auto summary = std::make_shared<RoomSummary>(*known->summary);
        summary->walkable = false;
        catalogue_.list(std::move(summary));
        if (files != nullptr) known->state_of_files = Room::Files::broken;
      }
    }
    co_return refused(*next);
  }

  const bool only_wakes = files == nullptr && known && known->was_read && !earlier;
  const auto room = next ? catalogue_.install(std::move(**next)) : known;
  if (!is_upload) room->files = files != nullptr ? *files : known->files;
  if (read) room->state_of_files = Room::Files::sound;
  room->was_read = true;
  if (read && !only_wakes) log_opened(*room->definition, earlier != nullptr);
  // Where people are talking, the room knows more than the store.
  if (room->players == 0) catalogue_.recall(*room, stored->chat);
  co_return Result<>{};
}

Async<Result<>> RoomLoader::wake(RoomPtr room) {
  const auto key = room->ref().key;
  Result<runtime::Guard> its_template;
  const auto of = room->summary->copy ? room->summary->copy->of : "";
  if (catalogue_.find(of)) its_template = co_await hold(of);
  if (!its_template) co_return Result<>{};

  const auto turn = co_await catalogue_.take_turn(key);
  room = catalogue_.find(key);
  if (!room || room->is_running() || room->state_of_files != Room::Files::sound)
    co_return Result<>{};
  const auto loaded = co_await load(key);
  if (loaded || loaded.error().code == ErrorCode::unavailable) co_return loaded;
  log_not_loaded(room->summary->id, loaded.error(), false);
  // The file may have been out of reach for a moment only.
  co_await runtime::run_on(worker_, [&] { folder_.recheck(key); });
  co_return Result<>{};
}

Async<Result<runtime::Guard>> RoomLoader::hold(std::string id, std::string address) {
  auto room = catalogue_.find(id);
  runtime::Guard turn;
  if (room && !room->is_running() && !address.empty()) {
    turn = co_await turns_by_address_.lock(address);
    room = catalogue_.find(id);
  }
  runtime::Guard wanted;
  if (room && !room->is_running()) {
    wanted = catalogue_.hold(room);
    const auto woken = co_await wake(room);
    if (!woken) co_return refused(woken);
  }
  room = catalogue_.find(id);
  if (room && !room->is_running()) {
    co_return refused(ErrorCode::unavailable, "The map of " + protocol::quote(room->summary->name) +
                                                  " can't be read just now. Try again later.");
  }
  co_return catalogue_.get(id).map([this](const RoomPtr& found) { return catalogue_.hold(found); });
}

Async<> RoomLoader::unload_unwanted() {
  const auto chosen_at = control_.now();
  auto unwanted = rooms_to_unload(catalogue_.running(), settings_.limits.idle_rooms, chosen_at);
  if (!unwanted.empty()) std::erase(unwanted, catalogue_.find(catalogue_.default_for({})));
  if (unwanted.empty()) co_return;
  // Their chat must be in the store first.
  const auto stored = co_await storage_.flush();
  if (!stored) co_return;
  for (const auto& room : unwanted) {
    const auto turn = co_await catalogue_.take_turn(room->ref().key);
    if (room->last_wanted <= chosen_at) co_await catalogue_.unload(room);
  }
}

Async<> RoomLoader::follow_templates() {
  std::vector<std::string> outdated;
  for (const auto& [key, room] : catalogue_.running()) {
    const auto model = room->summary->copy ? catalogue_.model(room->summary->copy->of) : nullptr;
    if (!model) continue;
    if (model->source != room->definition->source ||
        (room->follows && is_behind(*room->follows, model->stored))) {
      outdated.push_back(key);
    }
  }
  for (const auto& key : outdated) std::ignore = co_await reload(key);
}

Async<Result<>> RoomLoader::reload(std::string id) {
  const auto turn = co_await catalogue_.take_turn(room_key(id));
  co_return co_await load(std::move(id));
}

Async<> RoomLoader::renew(std::string key) {
  const auto loaded = co_await reload(key);
  if (!loaded && loaded.error().code == ErrorCode::unavailable) doubt(std::move(key));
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
