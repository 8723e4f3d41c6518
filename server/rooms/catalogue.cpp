#include "rooms/catalogue.hpp"

#include "rooms/access.hpp"
#include "telemetry/log.hpp"

namespace plaza::rooms {
namespace {

constexpr std::string_view town_square = "square";

}  // namespace

Catalogue::Catalogue(const runtime::Strand& control, const settings::Settings& settings,
                     const identity::TokenService& tokens, store::Storage& storage, Site& site)
    : settings_{settings},
      site_{site},
      searches_{control.runtime(), settings.search_threads},
      grids_{control.runtime()},
      tables_{control.runtime(), runtime::Runtime::Priority::low},
      services_{control, settings, tokens, storage, searches_, grids_} {
  site.listen([this](bool shows) { follow_site(shows); });
}

void Catalogue::renew_chat_rules(Room& room) const {
  room.chat = site_.state()->chat_rules_with(room.definition->settings.chat);
  room.actor->post(command::UseChatRules{room.chat});
}

void Catalogue::follow_site(bool shows) {
  for (const auto& [key, room] : running_) {
    renew_chat_rules(*room);
    if (shows) room->actor->post(command::Tell{std::nullopt, protocol::SiteChanged{}});
  }
}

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

Catalogue::Summaries Catalogue::summaries() const {
  if (summaries_) return summaries_;
  const auto all = std::make_shared<std::vector<SummaryPtr>>();
  for (const auto& [key, room] : rooms_) all->push_back(room->summary);
  return summaries_ = all;
}

std::string Catalogue::default_for(const identity::Principal& who) const {
  if (!settings_.default_room.empty()) return settings_.default_room;
  // Of the listed ones that they may enter and walk in: the square, else a map file, else an
  // upload.
  const auto rank = [&](const SummaryPtr& room) {
    return std::array{room->copy.has_value(),
                      !room->listed,
                      !may_enter(who, *room, settings_.auth),
                      !may_knock(who, *room, settings_.auth),
                      !room->walkable,
                      room->ref.key != town_square,
                      room->uploaded};
  };
  const auto square = find(town_square);
  const auto ideal = std::array{false, false, false, false, false, true, false};
  if (square && rank(square->summary) < ideal) return square->summary->id;
  const auto all = summaries();
  auto best = std::ranges::find(*all, ideal, rank);
  if (best == all->end()) best = std::ranges::min_element(*all, {}, rank);
  return best == all->end() ? "" : (*best)->id;
}

Result<SummaryPtr> Catalogue::template_named(std::string_view id) const {
  const bool is_shipped = id.starts_with(shipped_prefix);
  if (const auto room = find(id); room && !is_shipped) return room->summary;
  if (auto summary = original(shipped_key(id.substr(is_shipped ? shipped_prefix.size() : 0))))
    return summary;
  return refused(ErrorCode::no_room, "There is no room or template " + protocol::quote(id) + '.');
}

SummaryPtr Catalogue::original(const std::string& key) const {
  if (const auto room = find(key)) return room->summary;
  const auto shipped = model(key);
  return shipped ? shipped->summary : nullptr;
}

DefinitionPtr Catalogue::model(const std::string& key) const {
  if (const auto shipped = shipped_.find(key); shipped != shipped_.end()) return shipped->second;
  const auto room = find(key);
  return room ? room->definition : nullptr;
}

std::vector<RoomPtr> Catalogue::copies_of(const std::string& key) const {
  std::vector<RoomPtr> found;
  for (auto each = copies_.lower_bound({key, ""}); each != copies_.end() && each->first == key;
       ++each) {
    found.push_back(rooms_.at(each->second));
  }
  return found;
}

Result<RoomPtr> Catalogue::way_into(std::string_view id, const identity::Principal& who) const {
  auto room = get(id);
  if (!room) return room;
  const auto& summary = *(*room)->summary;
  if (const auto allowed = check_entry(who, summary, settings_.auth); !allowed) {
    return refused(allowed);
  }
  const bool needs_place = who.inside != summary.ref && who.role < identity::Role::moderator;
  if (needs_place && (*room)->is_full()) {
    return refused(ErrorCode::room_full, "The room " + protocol::quote(summary.name) + " is full.");
  }
  return room;
}

runtime::Guard Catalogue::hold(const RoomPtr& room) const {
  ++room->holds;
  room->last_wanted = services_.control.now();
  return runtime::Guard{[room] { --room->holds; }};
}

void Catalogue::keep_for_a_resume(Room& room) const {
  room.last_wanted = services_.control.now();
  room.kept_until = room.last_wanted + to_millis(settings_.resume);
}

void Catalogue::take_place(const RoomPtr& room) {
  if (settings_.bots > 0 && room->players == 0) {
    room->actor->post(command::UseBots{find(default_for({})) == room ? settings_.bots : 0});
  }
  ++room->players;
  telemetry::set(telemetry::Gauge::players, ++players_);
  prepare(room);
}

void Catalogue::leave_place(Room& room) {
  --room.players;
  room.last_wanted = room.last_occupied = services_.control.now();
  telemetry::set(telemetry::Gauge::players, --players_);
  close_if_drained(room);
}

bool Catalogue::is_overloaded() const {
  return searches_.waiting() >= settings_.limits.queued_searches;
}

bool Catalogue::forget(PlayerId player) {
  if (!forgotten_.insert(player).second) return false;
  for (const auto& [key, room] : running_) room->actor->post(command::Forget{player});
  return true;
}

void Catalogue::link(Room& room) {
  if (room.summary->copy) {
    const auto linked = std::make_shared<RoomSummary>(*room.summary);
    linked->original = original(linked->copy->of);
    room.summary = linked;
  }
  for (auto lock = room.summary; lock && room.players > 0; lock = lock->original) {
    if (!lock->requirement.empty()) services_.listener->room_narrowed(room.ref());
  }
  for (const auto& copy : copies_of(room.ref().key)) link(*copy);
}

void Catalogue::tell_of_change(const std::string& key) const {
  for (const auto& watcher : watchers_) watcher(key);
}

RoomPtr Catalogue::enlist(SummaryPtr summary) {
  auto room = find(summary->ref);
  if (!room) {
    retire(summary->ref.key);
    room = rooms_[summary->ref.key] = std::make_shared<Room>();
    room->last_occupied = services_.control.now();
    if (summary->copy) copies_.emplace(summary->copy->of, summary->ref.key);
    telemetry::set(telemetry::Gauge::rooms, rooms_.size());
  }
  room->summary = std::move(summary);
  link(*room);
  room->digest.clear();
  room->listed_by.reset();
  summaries_.reset();
  return room;
}

RoomPtr Catalogue::list(SummaryPtr summary) {
  auto room = enlist(std::move(summary));
  tell_of_change(room->ref().key);
  return room;
}

RoomPtr Catalogue::install(RoomDefinition definition) {
  const auto next = std::make_shared<const RoomDefinition>(std::move(definition));
  auto room = enlist(next->summary);
  const bool only_wakes = !room->is_running() && room->holds > 0;
  if (!only_wakes) tell_of_change(next->ref.key);
  const auto its_template = next->stored.copy ? find(next->stored.copy->of) : nullptr;
  if (its_template) room->template_hold = hold(its_template);
  room->definition = next;
  room->last_wanted = services_.control.now();
  if (room->is_running()) {
    if (room->preparing) room->preparing->request_stop();
    room->actor->post(command::Rebuild{next});
    renew_chat_rules(*room);
    prepare(room);
    return room;
  }
  room->actor = std::make_shared<RoomActor>(services_, next, std::exchange(room->earlier_heat, {}));
  renew_chat_rules(*room);
  running_[next->ref.key] = room;
  telemetry::set(telemetry::Gauge::loaded_rooms, running_.size());
  return room;
}

Async<> Catalogue::unload(RoomPtr room) {
  if (!room->is_idle()) co_return;
  auto actor = std::exchange(room->actor, nullptr);
  room->definition.reset();
  room->template_hold = {};
  room->takes_newcomers = true;
  running_.erase(room->ref().key);
  telemetry::set(telemetry::Gauge::loaded_rooms, running_.size());

  command::GetHeat get_heat;
  const auto heat = co_await actor->ask(get_heat);
  room->earlier_heat = heat.sparse();
  command::Close close;
  std::ignore = co_await actor->ask(close);
  grids_.post([freed = std::move(actor)] {});
}

Async<> Catalogue::apply_edit(RoomPtr room, EditedRoom& edited) {
  room->definition = std::make_shared<const RoomDefinition>(std::move(edited.definition));
  tell_of_change(room->ref().key);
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
  running_.erase(key);
  if (room.summary->copy) copies_.erase({room.summary->copy->of, key});
  for (const auto& copy : copies_of(key)) link(*copy);
  room.template_hold = {};
  summaries_.reset();
  telemetry::log(telemetry::Level::info, "room closed", {{"room", room.summary->id}});
  telemetry::set(telemetry::Gauge::rooms, rooms_.size());
  telemetry::set(telemetry::Gauge::loaded_rooms, running_.size());
  room.life = Room::Life::draining;
  tell_of_change(key);
  if (room.preparing) room.preparing->request_stop();
  if (room.players > 0) services_.listener->room_narrowed(room.ref());
  close_if_drained(room);
}

void Catalogue::close_if_drained(Room& room) {
  if (room.life != Room::Life::draining || room.players > 0) return;
  room.life = Room::Life::gone;
  if (room.is_running()) room.actor->post(command::Close{});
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
  const auto shared = room->definition->prepared;
  const auto prepared = co_await runtime::ask(tables_, [&] {
    if (!*shared || !(*shared)->ready()) *shared = unprepared.prepared(cancel);
    return **shared;
  });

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
  const auto rooms = running_;
  for (const auto& entry : rooms) {
    auto& room = *entry.second;
    if (!room.is_running()) continue;
    if (room.preparing) room.preparing->request_stop();
    command::Close close;
    const auto players = co_await room.actor->ask(close);
    services_.listener->moved(room.ref(), players);
  }
}

}  // namespace plaza::rooms
