#include "rooms/catalogue.hpp"

#include "rooms/access.hpp"
#include "telemetry/log.hpp"

namespace plaza::rooms {
namespace {

constexpr std::string_view town_square = "square";

}  // namespace

Catalogue::Catalogue(const runtime::Strand& control, const settings::Settings& settings,
                     const identity::TokenService& tokens, store::Storage& storage)
    : settings_{settings},
      searches_{control.runtime(), settings.search_threads},
      grids_{control.runtime()},
      tables_{control.runtime(), runtime::Runtime::Priority::low},
      services_{control, settings, tokens, storage, searches_, grids_} {}

RoomPtr Catalogue::find(std::string_view id) const {
  auto found = rooms_.find(id);
  if (found == rooms_.end()) found = rooms_.find(room_key(id));
  return found == rooms_.end() ? nullptr : found->second;
}

RoomPtr Catalogue::find(const RoomRef& ref) const {
  auto room = find(ref.key);
  return room && room->ref().incarnation == ref.incarnation ? room : nullptr;
}

Result<RoomPtr> Catalogue::get(std::string_view id) const {
  if (auto room = find(id)) return room;
  return refused(ErrorCode::no_room, "There is no room " + protocol::quote(id) + '.');
}

std::string Catalogue::default_for(const identity::Principal& who) const {
  if (!settings_.default_room.empty()) return settings_.default_room;
  // Of those that they may enter: the square, else a map file, else an upload.
  const auto rank = [&](const auto& entry) {
    const auto& room = *entry.second->definition;
    return std::tuple{!check_entry(who, room, settings_.auth),
                      !may_knock(who, room, settings_.auth), entry.first != town_square,
                      room.source->upload != nullptr};
  };
  const auto square = rooms_.find(town_square);
  if (square != rooms_.end() && !std::get<0>(rank(*square))) return square->second->definition->id;
  const auto best = std::ranges::min_element(rooms_, {}, rank);
  return best == rooms_.end() ? "" : best->second->definition->id;
}

Result<RoomPtr> Catalogue::way_into(std::string_view id, const identity::Principal& who) const {
  auto room = get(id);
  if (!room) return room;
  const auto& definition = *(*room)->definition;
  if (const auto allowed = check_entry(who, definition, settings_.auth); !allowed) {
    return refused(allowed);
  }
  const bool needs_place = who.inside != definition.ref && who.role < identity::Role::moderator;
  if (needs_place && (*room)->players >= definition.settings.players) {
    return refused(ErrorCode::room_full,
                   "The room " + protocol::quote(definition.settings.name) + " is full.");
  }
  return room;
}

void Catalogue::take_place(const RoomPtr& room) {
  ++room->players;
  telemetry::set(telemetry::Gauge::players, ++players_);
  prepare(room);
}

void Catalogue::leave_place(Room& room) {
  --room.players;
  telemetry::set(telemetry::Gauge::players, --players_);
  close_if_drained(room);
}

bool Catalogue::is_overloaded() const {
  return searches_.waiting() >= settings_.limits.queued_searches;
}

bool Catalogue::forget(PlayerId player) {
  if (!forgotten_.insert(player).second) return false;
  for (const auto& [key, room] : rooms_) room->actor->post(command::Forget{player});
  return true;
}

RoomPtr Catalogue::install(RoomDefinition definition) {
  const auto next = std::make_shared<const RoomDefinition>(std::move(definition));
  auto room = find(next->ref);
  if (room) {
    if (room->preparing) room->preparing->request_stop();
    room->definition = next;
    room->actor->post(command::Rebuild{next});
    prepare(room);
    return room;
  }
  retire(next->ref.key);
  room = std::make_shared<Room>();
  room->definition = next;
  room->actor = std::make_shared<RoomActor>(services_, next);
  rooms_[next->ref.key] = room;
  telemetry::set(telemetry::Gauge::rooms, rooms_.size());
  return room;
}

Async<> Catalogue::apply_edit(RoomPtr room, EditedRoom& edited) {
  room->definition = std::make_shared<const RoomDefinition>(std::move(edited.definition));
  command::Edit edit{room->definition, edited.to_tell};
  std::ignore = co_await room->actor->ask(edit);
  prepare(room);
}

void Catalogue::recall(const Room& room, const std::vector<store::ChatLine>& lines) const {
  command::Recall recall;
  for (const auto& line : lines) {
    // They may have been read just before an erasure.
    if (is_forgotten(line.player)) continue;
    recall.history.push_back(
        {line.person, {line.player, line.name, line.text, protocol::Scope::room, line.at}});
  }
  room.actor->post(std::move(recall));
}

void Catalogue::retire(const std::string& key) {
  const auto retired = rooms_.extract(key);
  if (!retired) return;
  auto& room = *retired.mapped();
  telemetry::log(telemetry::Level::info, "room closed", {{"room", room.definition->id}});
  telemetry::set(telemetry::Gauge::rooms, rooms_.size());
  room.life = Room::Life::draining;
  if (room.preparing) room.preparing->request_stop();
  if (room.players > 0) services_.listener->room_removed(room.ref());
  close_if_drained(room);
}

void Catalogue::close_if_drained(Room& room) {
  if (room.life != Room::Life::draining || room.players > 0) return;
  room.life = Room::Life::gone;
  room.actor->post(command::Close{});
}

void Catalogue::prepare(const RoomPtr& room) {
  if (room->preparing || room->players == 0 || room->life != Room::Life::open || stopped_ ||
      room->definition->snapshot.ready()) {
    return;
  }
  room->preparing.emplace();
  services_.control.spawn(build_tables(room));
}

Async<> Catalogue::build_tables(RoomPtr room) {
  const auto cancel = room->preparing->get_token();
  const auto unprepared = room->definition->snapshot;
  const auto prepared = co_await runtime::ask(tables_, [&] { return unprepared.prepared(cancel); });

  const auto turn = co_await take_turn(room->ref().key);
  if (!cancel.stop_requested()) {
    // Edits may have come meanwhile.
    auto next = std::make_shared<RoomDefinition>(*room->definition);
    next->snapshot =
        co_await runtime::ask(grids_, [&] { return next->snapshot.with_tables_of(prepared); });
    room->definition = next;
    room->actor->post(command::UseTables{next});
    telemetry::log(telemetry::Level::debug, "tables built",
                   {{"room", next->id}, {"bytes", next->snapshot.table_bytes()}});
  }
  room->preparing.reset();
  prepare(room);
}

Async<> Catalogue::stop() {
  stopped_ = true;
  const auto rooms = rooms_;
  for (const auto& entry : rooms) {
    auto& room = *entry.second;
    if (room.preparing) room.preparing->request_stop();
    command::Close close;
    const auto players = co_await room.actor->ask(close);
    services_.listener->moved(room.ref(), players);
  }
}

}  // namespace plaza::rooms
