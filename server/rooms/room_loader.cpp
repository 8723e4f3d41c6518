#include "rooms/room_loader.hpp"

#include "identity/secrets.hpp"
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

tl::expected<Source, maps::LoadError> RoomLoader::read_source(
    const std::filesystem::path& file, std::shared_ptr<const store::Upload> upload,
    const maps::LoadOptions& options) const {
  auto map =
      upload ? maps::load_map(upload->files, upload->map, options) : folder_.load(file, options);
  if (!map) return tl::make_unexpected(std::move(map.error()));
  return Source{std::move(*map), file, std::move(upload), options,
                identity::random_secret().substr(0, 12)};
}

ReadSource RoomLoader::reader_of(std::shared_ptr<const store::Upload> upload) const {
  return [this, upload = std::move(upload)](const maps::LoadOptions& options) -> Result<Source> {
    auto source = read_source(upload->map, upload, options);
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
    auto fresh = read_source(source->file, source->upload, options);
    if (!fresh) return refused(ErrorCode::bad_message, fresh.error().message);
    source = std::make_shared<Source>(std::move(*fresh));
  }
  return define_room(settings_, hasher_, id, std::move(source), std::move(stored), earlier);
}

Async<Result<>> RoomLoader::load(std::string id, ReadSource file) {
  const auto key = room_key(id);
  auto room = catalogue_.find(key);
  const auto earlier = room ? room->definition : nullptr;
  const auto known = earlier ? earlier->stored.stamp.revision : "";
  auto stored = co_await storage_.call(
      [&](store::Store& store) { return store.room(key, known, world::Chat::history_lines); });
  if (!stored) co_return refused(stored);
  doubted_.erase(key);

  const bool is_upload = !file && (!earlier || earlier->source->upload);
  if (is_upload && stored->stamp.revision.empty()) {
    catalogue_.retire(key);
    co_return Result<>{};
  }
  auto read = std::move(file);
  if (is_upload && stored->upload) {
    read = reader_of(std::make_shared<store::Upload>(std::move(*stored->upload)));
  }

  // A room keeps its id when its file is renamed to another spelling.
  if (earlier) id = earlier->id;
  std::optional<Result<RoomDefinition>> definition;
  co_await runtime::run_on(worker_, [&] {
    auto state = state_of(*stored);
    if (!read && is_same(state, earlier->stored)) return;
    definition = define(id, std::move(state), read, earlier.get());
  });
  if (definition && !*definition) co_return refused(*definition);
  if (definition) room = catalogue_.install(std::move(**definition));
  if (read) log_opened(*room->definition, earlier != nullptr);
  // Where people are talking, the room knows more than the store.
  if (room->players == 0) catalogue_.recall(*room, stored->chat);
  co_return Result<>{};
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
  std::map<std::string, std::string> by_room;
  std::map<std::string, std::string> current;
  const auto rooms = catalogue_.all();
  for (const auto& entry : rooms) {
    const auto source = entry.second->definition->source;
    if (source->upload) continue;
    auto digest = digests_[source->revision];
    if (digest.empty()) {
      digest = co_await runtime::ask(worker_, [&] { return digest_of(source->map); });
    }
    by_room[entry.first] = current[source->revision] = digest;
  }
  digests_ = std::move(current);
  co_return by_room;
}

}  // namespace plaza::rooms
