#include "host/roster.hpp"

#include "telemetry/log.hpp"

namespace plaza::host {

using protocol::LeaveReason;

Roster::Roster(Services& services, Rooms& rooms, const Passports& passports,
               PlayerId highest_player)
    : services_{services},
      rooms_{rooms},
      passports_{passports},
      last_player_{static_cast<std::int64_t>(highest_player)},
      timer_{services.lobby} {}

Roster::PresencePtr Roster::find(PlayerId player) const {
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? nullptr : found->second;
}

Roster::PresencePtr Roster::find(const std::string& person) const {
  const auto found = by_person_.find(person);
  return found == by_person_.end() ? nullptr : found->second;
}

Roster::PresencePtr Roster::add(store::Person person, std::optional<PlayerId> player) {
  auto presence = std::make_shared<Presence>();
  presence->id = player ? *player : PlayerId{++last_player_};
  presence->person = std::move(person);
  presence->person.player = presence->id;
  presence->courier = std::make_shared<Courier>(services_.lobby);
  by_player_[presence->id] = presence;
  by_person_[presence->person.id] = presence;
  telemetry::set(telemetry::Gauge::players, by_player_.size());
  return presence;
}

void Roster::connect(const PresencePtr& presence, Caller& caller, std::optional<int> sight) {
  if (presence->link) {
    // In the room's order, so that it still gets the answers that are on their way.
    presence->post(
        [old = presence->link](LiveRoom&) { old->close(protocol::CloseCode::replaced); });
  }
  forget_absence(*presence);
  presence->link = caller.link;
  presence->address = caller.address;
  presence->sight = sight;
  presence->join_came = caller.join_came;
  caller.presence = presence;
  telemetry::count(telemetry::Counter::joins);
}

Socket Roster::socket_of(const Presence& presence) const {
  const auto& person = presence.person.id;
  // The admin token's role is left out, so that changing that token ends it.
  const Stub stub{presence.id, person, is_member(person) ? presence.passport.role : Role::visitor,
                  presence.passport.name.has_value()};
  Socket socket{presence.link, passports_.resume_secret(stub)};
  if (!is_member(person) && presence.passport.role == Role::visitor) {
    socket.token = passports_.guest_token(person);
  }
  return socket;
}

void Roster::move(const PresencePtr& presence, const std::shared_ptr<RoomEntry>& room,
                  protocol::Arrival arrival, protocol::RequestId re) {
  if (presence->room) {
    presence->post([id = presence->id](LiveRoom& live) { live.leave(id, LeaveReason::door); });
    --presence->room->players;
  }
  presence->room = room;
  ++room->players;
  rooms_.prepare(room);

  arrival.password.reset();
  presence->post([this, presence, re, room_id = room->id(), socket = socket_of(*presence),
                  newcomer = world::Newcomer{presence->id, presence->identity(), std::move(arrival),
                                             presence->sight}](LiveRoom& live) {
    const Whereabouts arrived{newcomer.id, live.enter(newcomer, socket, re)};
    services_.lobby.post([this, room_id, arrived] { note_positions(room_id, {arrived}); });
  });
  telemetry::log(telemetry::Level::debug, "player entered",
                 {{"player", static_cast<std::int64_t>(presence->id)},
                  {"name", presence->person.name},
                  {"room", room->id()}});
}

void Roster::resume(const PresencePtr& presence, protocol::RequestId re) {
  presence->post([re, id = presence->id, sight = presence->sight, identity = presence->identity(),
                  socket = socket_of(*presence)](LiveRoom& live) {
    live.apply([&](world::Room& room, Time time) { return room.identify(time, id, identity); });
    live.resume(id, sight, socket, re);
  });
}

void Roster::disconnect(const PresencePtr& presence) {
  presence->link.reset();
  presence->post([id = presence->id](LiveRoom& live) { live.disconnect(id); });
  presence->expires = now() + to_millis(services_.settings.resume);
  expiring_.emplace_back(presence->expires, presence->id);

  // Otherwise one address could fill every room, with one socket at a time.
  auto& absent = absent_by_address_[presence->address];
  absent.push_back(presence->id);
  const auto most = services_.settings.limits.connections_per_address;
  if (most > 0 && absent.size() > most) remove(find(absent.front()), LeaveReason::timeout);
  if (expiring_.size() == 1) expire();
}

void Roster::forget_absence(const Presence& presence) {
  const auto absent = absent_by_address_.find(presence.address);
  if (presence.link || absent == absent_by_address_.end()) return;
  std::erase(absent->second, presence.id);
  if (absent->second.empty()) absent_by_address_.erase(absent);
}

void Roster::expire() {
  while (!expiring_.empty() && expiring_.front().first <= now()) {
    const auto presence = find(expiring_.front().second);
    expiring_.pop_front();
    if (presence && !presence->link && presence->expires <= now()) {
      remove(presence, LeaveReason::timeout);
    }
  }
  if (!expiring_.empty()) timer_.set(expiring_.front().first, [this] { expire(); });
}

void Roster::remove(const PresencePtr& presence, LeaveReason reason, protocol::CloseCode code) {
  if (!presence->room) return;
  forget_absence(*presence);
  presence->post([this, presence, reason, code, id = presence->id,
                  link = std::exchange(presence->link, nullptr)](LiveRoom& live) {
    const auto tile = live.leave(id, reason);
    if (link) link->close(code);
    services_.lobby.post([this, presence, tile] {
      if (tile) presence->person.at = tile;
      // They may be back already, as a newer presence.
      if (!find(presence->person.id)) save(*presence);
    });
  });
  if (std::exchange(presence->person.room, presence->room->id()) != presence->room->id()) {
    presence->person.at.reset();
  }
  presence->person.player.reset();
  save(*presence);

  --presence->room->players;
  presence->room.reset();
  by_person_.erase(presence->person.id);
  by_player_.erase(presence->id);
  telemetry::set(telemetry::Gauge::players, by_player_.size());
  telemetry::log(
      telemetry::Level::debug, "player left",
      {{"player", static_cast<std::int64_t>(presence->id)}, {"reason", name_of(reason)}});
}

void Roster::give_up(const PresencePtr& presence, LeaveReason reason, protocol::CloseCode code) {
  presence->erased = true;
  remove(presence, reason, code);
}

void Roster::save(Presence& presence) {
  presence.person.seen = now();
  if (!presence.erased) services_.storage.save(presence.person);
}

void Roster::note_positions(const std::string& room, const std::vector<Whereabouts>& players) {
  for (const auto& [player, tile] : players) {
    const auto presence = find(player);
    if (!presence || presence->room->id() != room) continue;
    presence->person.room = room;
    presence->person.at = tile;
    save(*presence);
  }
}

Async<> Roster::stop() {
  expiring_.clear();
  timer_.cancel();
  const auto rooms = rooms_.all();
  for (const auto& [id, room] : rooms) {
    if (room->preparing) room->preparing->request_stop();
    auto& live = *room->live;
    const auto players = co_await ask(live.strand(), [&live] { return live.close(); });
    note_positions(id, players);
  }
}

}  // namespace plaza::host
