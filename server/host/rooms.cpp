#include "host/rooms.hpp"

#include "auth/password.hpp"
#include "auth/secrets.hpp"
#include "telemetry/log.hpp"

namespace plaza::host {
namespace {

constexpr std::string_view town_square = "square";

Outcome<settings::TextByKey> changed_settings(settings::TextByKey stored,
                                              const Rooms::SettingChanges& changes) {
  for (const auto& [key, text] : changes) {
    if (!text) {
      stored.erase(key);
    } else if (auto fault = settings::check_room_setting(key, *text)) {
      return refused(ErrorCode::bad_message, std::move(*fault));
    } else {
      const bool plain_password =
          key == "room.password" && !text->empty() && !auth::is_password_hash(*text);
      stored[key] = plain_password ? auth::hash_password(*text) : *text;
    }
  }
  return stored;
}

void shut(RoomEntry& room) {
  if (room.preparing) room.preparing->request_stop();
  room.live->post([](LiveRoom& live) { live.close(); });
}

}  // namespace

tl::expected<Source, maps::LoadError> read_source(const std::filesystem::path& file,
                                                  std::shared_ptr<const store::Upload> upload,
                                                  const maps::LoadOptions& options) {
  auto map =
      upload ? maps::load_map(upload->files, upload->map, options) : maps::load_map(file, options);
  if (!map) return tl::make_unexpected(std::move(map.error()));
  return Source{std::move(*map), file, std::move(upload), options,
                auth::random_secret().substr(0, 12)};
}

std::shared_ptr<RoomEntry> Rooms::find(std::string_view id) const {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : found->second;
}

Outcome<std::shared_ptr<RoomEntry>> Rooms::get(std::string_view id) const {
  if (auto room = find(id)) return room;
  return refused(ErrorCode::no_room, "There is no room " + protocol::quote(id) + '.');
}

std::string Rooms::default_id() const {
  const auto& settings = services_.settings;
  if (!settings.default_room.empty()) return settings.default_room;
  if (find(town_square)) return std::string{town_square};
  return rooms_.empty() ? "" : rooms_.begin()->first;
}

Async<Outcome<Rooms::Stored>> Rooms::load_stored(const std::string& id) {
  co_return co_await services_.storage.call([&](store::Store& store) -> store::Outcome<Stored> {
    auto settings = store.room_settings(id);
    if (!settings) return tl::make_unexpected(settings.error());
    const auto edits = store.edits(id);
    if (!edits) return tl::make_unexpected(edits.error());
    const auto chat = store.chat(id, world::Chat::history_lines);
    if (!chat) return tl::make_unexpected(chat.error());

    auto by_tile = std::make_shared<Edits>();
    for (const auto& edit : *edits) (*by_tile)[{edit.at.y, edit.at.x}] = edit;
    Stored stored{std::move(*settings), std::move(by_tile)};
    for (const auto& line : *chat) {
      stored.history.push_back(
          {line.person, {.name = line.name, .text = line.text, .at = line.at}});
    }
    return stored;
  });
}

Outcome<Layout> Rooms::lay_out(const std::string& id, const Stored& stored, const ReadSource& read,
                               const Layout* earlier) const {
  const auto options = settings::for_room(services_.settings, id, {}, stored.settings).settings.map;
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
  return make_layout(services_.settings, id, std::move(source), stored.settings, stored.edits,
                     earlier);
}

Async<Outcome<>> Rooms::open(std::string id, ReadSource read,
                             std::function<store::Outcome<>(store::Store&)> keep) {
  const auto turn = co_await turns_[id].take();
  auto stored = co_await load_stored(id);
  if (!stored) co_return refused(stored);

  const auto earlier = find(id) ? find(id)->layout : nullptr;
  auto layout =
      co_await ask(services_.reader, [&] { return lay_out(id, *stored, read, earlier.get()); });
  if (!layout) co_return refused(layout);
  if (keep) {
    const auto kept = co_await services_.storage.call(std::ref(keep));
    if (!kept) co_return kept;
  }
  if (services_.stopping) co_return refused(ErrorCode::unavailable, "The server is stopping.");

  if (const auto room = find(id)) {
    room->orphaned = false;
    rebuild(room, std::move(*layout));
    co_return Outcome<>{};
  }
  add(std::move(*layout), std::move(stored->history));
  co_return Outcome<>{};
}

Async<Outcome<>> Rooms::reopen(std::string id, ReadSource read) {
  const auto turn = co_await turns_[id].take();
  auto stored = co_await load_stored(id);
  if (!stored) co_return refused(stored);
  const auto before = find(id);
  if (!before && !read) co_return Outcome<>{};

  const auto earlier = before ? before->layout : nullptr;
  auto layout =
      co_await ask(services_.reader, [&] { return lay_out(id, *stored, read, earlier.get()); });
  if (!layout) co_return refused(layout);
  if (services_.stopping) co_return refused(ErrorCode::unavailable, "The server is stopping.");
  if (before) shut(*before);
  add(std::move(*layout), std::move(stored->history));
  find(id)->orphaned = before && before->orphaned;
  co_return Outcome<>{};
}

void Rooms::add(Layout layout, std::vector<world::Remark> history) {
  const auto room = std::make_shared<RoomEntry>();
  room->layout = std::make_shared<Layout>(std::move(layout));
  room->live = std::make_shared<LiveRoom>(services_, reports_, room->layout, std::move(history));
  rooms_[room->id()] = room;
  telemetry::set(telemetry::Gauge::rooms, rooms_.size());
}

void Rooms::rebuild(const std::shared_ptr<RoomEntry>& room, Layout layout) {
  if (room->preparing) room->preparing->request_stop();
  room->layout = std::make_shared<Layout>(std::move(layout));
  room->live->post([next = room->layout](LiveRoom& live) { live.rebuild(next); });
  prepare(room);
}

void Rooms::close(const std::string& id) {
  const auto room = find(id);
  if (!room) return;
  telemetry::log(telemetry::Level::info, "room closed", {{"room", id}});
  rooms_.erase(id);
  shut(*room);
  telemetry::set(telemetry::Gauge::rooms, rooms_.size());
}

Async<Outcome<std::vector<protocol::EditedTile>>> Rooms::edit(
    std::string id, std::vector<protocol::TileEdit> edits) {
  if (const auto exists = get(id); !exists) co_return refused(exists);
  const auto turn = co_await turns_[id].take();
  const auto room = get(id);
  if (!room) co_return refused(room);

  const auto before = (*room)->layout;
  auto edited = co_await ask(services_.editor, [&] {
    return edit_layout(*before, edits, services_.settings.limits.edited_tiles);
  });
  if (!edited) co_return refused(edited);
  if (edited->to_tell.empty()) co_return edited->to_tell;
  const auto saved = co_await services_.storage.call(
      [&](store::Store& store) { return store.save_edits(id, edited->to_store); });
  if (!saved) co_return refused(saved);

  const auto after = std::make_shared<const Layout>(std::move(edited->layout));
  const auto live = (*room)->live;
  (*room)->layout = after;
  co_await run_on(live->strand(), [&] { live->edit(after, edited->to_tell); });
  prepare(*room);
  co_return std::move(edited->to_tell);
}

Async<Outcome<>> Rooms::configure(std::string id, SettingChanges changes) {
  if (const auto exists = get(id); !exists) co_return refused(exists);
  const auto turn = co_await turns_[id].take();
  const auto room = get(id);
  if (!room) co_return refused(room);

  const auto before = (*room)->layout;
  auto layout = co_await ask(services_.reader, [&] {
    return changed_settings(before->stored, changes).and_then([&](settings::TextByKey stored) {
      return lay_out(id, {std::move(stored), before->edits}, {}, before.get());
    });
  });
  if (!layout) co_return refused(layout);
  const auto saved = co_await services_.storage.call(
      [&](store::Store& store) { return store.save_room_settings(id, layout->stored); });
  if (saved) rebuild(*room, std::move(*layout));
  co_return saved;
}

void Rooms::prepare(const std::shared_ptr<RoomEntry>& room) {
  if (room->preparing || room->players == 0 || room->layout->snapshot.ready() ||
      services_.stopping) {
    return;
  }
  room->preparing.emplace();
  services_.lobby.spawn(build_tables(room));
}

Async<> Rooms::build_tables(std::shared_ptr<RoomEntry> room) {
  const auto cancel = room->preparing->get_token();
  const auto unprepared = room->layout->snapshot;
  const auto prepared = co_await ask(services_.tables, [&] { return unprepared.prepared(cancel); });

  const auto turn = co_await turns_[room->id()].take();
  if (!cancel.stop_requested()) {
    // Edits may have come meanwhile.
    auto layout = std::make_shared<Layout>(*room->layout);
    layout->snapshot =
        co_await ask(services_.editor, [&] { return layout->snapshot.with_tables_of(prepared); });
    room->layout = layout;
    room->live->post([layout](LiveRoom& live) { live.use_tables(layout); });
    telemetry::log(telemetry::Level::debug, "tables built",
                   {{"room", layout->id}, {"bytes", layout->snapshot.table_bytes()}});
  }
  room->preparing.reset();
  prepare(room);
}

}  // namespace plaza::host
