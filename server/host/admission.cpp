#include "host/admission.hpp"

#include "auth/password.hpp"
#include "core/text.hpp"

namespace plaza::host {
namespace {

/// After a longer outage than this, a resume secret has expired like any other.
constexpr std::chrono::minutes longest_restart{10};
/// Each check takes tens of milliseconds.
constexpr std::size_t most_waiting_passwords = 500;

tl::unexpected<protocol::Error> at_the_door(protocol::Error error, const std::string& room,
                                            const std::optional<std::string>& entry = {}) {
  error.room = room;
  if (entry && !entry->empty()) error.entry = entry;
  return tl::make_unexpected(std::move(error));
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  return ascii_lower(a) == ascii_lower(b);
}

/// A client that tires of waiting joins again on a new socket, which its old join must not close.
/// Joins that are nearer in time than that are taken as they come.
bool close_if_outrun(const Caller& caller, const std::shared_ptr<Presence>& presence) {
  const bool outrun = presence && presence->link &&
                      presence->join_came > caller.join_came + std::chrono::seconds{1};
  if (outrun) caller.link->close(protocol::CloseCode::replaced);
  return outrun;
}

std::string name_for(const Applicant& applicant, const protocol::Join& join,
                     const Visitor& visitor) {
  // A resume carries on as things were; its name is only for the case that it has expired.
  const auto chosen_name = applicant.restored ? std::nullopt : join.name;
  return applicant.passport.name.value_or(chosen_name.value_or(visitor.name));
}

}  // namespace

std::shared_ptr<Presence> Admission::holder_of(const std::optional<Stub>& stub) const {
  auto presence = stub ? roster_.find(stub->player) : nullptr;
  return presence && presence->person.id == stub->person ? presence : nullptr;
}

Async<Outcome<>> Admission::join(Caller& caller, protocol::RequestId re, const protocol::Join& join,
                                 Passage* passage) {
  if (passage == nullptr && !services_.addresses.may(Addresses::Act::join, caller.address)) {
    co_return refused(ErrorCode::rate_limited, "Too many joins from your address. Try again soon.");
  }
  const auto stub = passports_.check_resume(join.resume.value_or(""));
  if (const auto presence = holder_of(stub)) {
    if (close_if_outrun(caller, presence)) co_return Outcome<>{};
    roster_.connect(presence, caller, join.sight);
    roster_.resume(presence, re);
    co_return Outcome<>{};
  }
  if (stub) {
    // An expired secret joins afresh, but not to be rid of a ban.
    const auto free = moderation_.check_ban({.person = stub->person, .member = true}, "");
    if (!free) co_return free;
  }
  if (services_.searches.waiting() >= services_.settings.limits.queued_searches) {
    co_return refused(ErrorCode::unavailable, "The server is too busy. Try again soon.");
  }

  auto applicant = co_await identify(join, stub, passage);
  if (!applicant) co_return refused(applicant);
  const auto room = room_for(*applicant, join);
  if (passage != nullptr) {
    const auto here = co_await passage->reach(room);
    if (!here) co_return here;
  }
  const auto guessed = co_await try_password(caller, room, join.arrival, applicant->keys);
  if (!guessed) co_return guessed;
  if (passage != nullptr) {
    // One who is turned away must keep the player that they have on another node.
    if (const auto vetted = vet(caller, join, *applicant, room); !vetted) co_return refused(vetted);
    auto arriving = applicant->person;
    arriving.name = name_for(*applicant, join, visitor_of(*applicant));
    arriving.look = join.look.value_or(arriving.look);
    if (std::exchange(arriving.room, room) != room) arriving.at.reset();
    const auto taken = co_await passage->take_over(*applicant, std::move(arriving));
    if (!taken) co_return taken;
  }
  co_return admit(caller, re, join, std::move(*applicant), room);
}

Async<Outcome<Applicant>> Admission::identify(const protocol::Join& join,
                                              const std::optional<Stub>& stub,
                                              const Passage* passage) {
  Applicant applicant;
  Outcome<Passport> passport;
  if (join.token && !join.token->empty()) passport = passports_.check(*join.token);
  if (passport) {
    applicant.passport = *passport;
  }
  const auto& named = applicant.passport.person;
  const auto resume_time = to_millis(services_.settings.resume);
  const bool in_time = passage != nullptr ? passage->may_restore() : now() < started_ + resume_time;
  const bool may_restore = stub && (named.empty() || named == stub->person) && in_time;

  const auto id = may_restore ? stub->person : named;
  if (!id.empty()) {
    const auto stored = co_await services_.storage.person(id);
    if (!stored) co_return refused(stored);
    if (may_restore && *stored && (*stored)->player == stub->player &&
        (passage != nullptr || (*stored)->seen > started_ - resume_time - longest_restart)) {
      applicant.player = applicant.restored = stub->player;
    }
    if (applicant.restored || !named.empty())
      applicant.person = stored->value_or(store::Person{id});
  }
  if (applicant.restored && named.empty() && is_member(id)) {
    applicant.passport = {.person = id, .role = stub->role};
    if (stub->name_is_given) applicant.passport.name = applicant.person.name;
  } else if (!passport) {
    co_return refused(passport);
  }
  if (applicant.person.id.empty()) applicant.person.id = new_guest();
  co_return applicant;
}

Visitor Admission::visitor_of(const Applicant& applicant) const {
  const auto present = roster_.find(applicant.person.id);
  const auto& person = present ? present->person : applicant.person;
  Visitor visitor{person.id, person.name, std::max(person.role, applicant.passport.role),
                  is_member(person.id), applicant.keys};
  if (present) {
    visitor.keys.insert(visitor.keys.end(), present->keys.begin(), present->keys.end());
    visitor.room = present->room->id();
  } else if (applicant.restored) {
    visitor.room = person.room;
  }
  return visitor;
}

std::string Admission::room_for(const Applicant& applicant, const protocol::Join& join) const {
  const auto visitor = visitor_of(applicant);
  const bool was_inside = rooms_.find(visitor.room) != nullptr;
  if (applicant.restored && was_inside) return visitor.room;
  if (join.room) return *join.room;
  if (was_inside) return visitor.room;
  return way_into(applicant.person.room, visitor) ? applicant.person.room : rooms_.default_id();
}

Async<Outcome<>> Admission::try_password(Caller& caller, const std::string& room,
                                         const protocol::Arrival& arrival,
                                         std::vector<std::string>& keys) {
  const auto entry = rooms_.find(room);
  if (!arrival.password || !entry || entry->layout->settings.access != settings::Access::password) {
    co_return Outcome<>{};
  }
  const auto hash = entry->layout->password_hash;
  if (std::ranges::count(keys, hash) > 0) co_return Outcome<>{};

  // Guesses are counted where they are checked, one by one, so a crowd with the right password
  // uses up none.
  const auto check = [&]() -> Outcome<> {
    if (!caller.guesses.take(guess_rate(services_.settings.limits), now()) ||
        !services_.addresses.may(Addresses::Act::guess, caller.address)) {
      return refused(ErrorCode::rate_limited, "Too many passwords were tried. Wait a minute.");
    }
    if (hash.empty() || !auth::password_matches(*arrival.password, hash)) {
      return refused(ErrorCode::password, "That isn't the password.");
    }
    caller.guesses.give_back();
    services_.addresses.forgive(Addresses::Act::guess, caller.address);
    return {};
  };
  Outcome<> right = refused(ErrorCode::rate_limited, "Many are at the door. Try again soon.");
  if (services_.passwords.waiting() < most_waiting_passwords) {
    right = co_await ask(services_.passwords, check);
  }
  if (!right) co_return at_the_door(right.error(), room, arrival.entry);
  keys.push_back(hash);
  co_return Outcome<>{};
}

Outcome<std::shared_ptr<RoomEntry>> Admission::way_into(const std::string& room,
                                                        const Visitor& visitor) const {
  if (services_.stopping) return refused(ErrorCode::unavailable, "The server is stopping.");
  auto entry = rooms_.get(room);
  if (!entry) return entry;
  const auto& layout = *(*entry)->layout;
  if (const auto allowed = check_entry(visitor, layout, services_.settings.auth); !allowed) {
    return refused(allowed);
  }
  const auto present = roster_.find(visitor.person);
  const bool has_place = present && present->room == *entry;
  if (!has_place && (*entry)->players >= layout.settings.players) {
    return refused(ErrorCode::room_full,
                   "The room " + protocol::quote(layout.settings.name) + " is full.");
  }
  return entry;
}

Outcome<std::shared_ptr<RoomEntry>> Admission::vet(const Caller& caller, const protocol::Join& join,
                                                   const Applicant& applicant,
                                                   const std::string& room_id) const {
  const auto visitor = visitor_of(applicant);
  if (auto allowed = check_guest(visitor, services_.settings.auth); !allowed)
    return refused(allowed);
  if (auto free = moderation_.check_ban(visitor, caller.address); !free) return refused(free);
  auto room = way_into(room_id, visitor);
  if (!room) return at_the_door(room.error(), room_id, join.arrival.entry);
  if (name_for(applicant, join, visitor).empty()) {
    return refused(ErrorCode::bad_message, "\"name\" is missing.");
  }
  return room;
}

Outcome<> Admission::admit(Caller& caller, protocol::RequestId re, const protocol::Join& join,
                           Applicant applicant, const std::string& room_id) {
  const auto room = vet(caller, join, applicant, room_id);
  if (!room) return refused(room);
  const auto visitor = visitor_of(applicant);
  auto name = name_for(applicant, join, visitor);

  auto presence = roster_.find(visitor.person);
  if (close_if_outrun(caller, presence)) return {};
  if (!presence) presence = roster_.add(std::move(applicant.person), applicant.player);
  auto& person = presence->person;
  person.name = std::move(name);
  if (join.look && !applicant.restored) person.look = *join.look;
  presence->passport = std::move(applicant.passport);
  presence->keys = visitor.keys;
  roster_.connect(presence, caller, join.sight);

  if (presence->room == *room) {
    roster_.save(*presence);
    roster_.resume(presence, re);
    return {};
  }
  auto arrival = join.arrival;
  const bool asks_for_place = !applicant.restored && (arrival.at || arrival.entry);
  if (!asks_for_place && person.room == room_id && person.at) {
    arrival.at = (*room)->layout->from_tiled(*person.at);
  }
  roster_.move(presence, *room, std::move(arrival), re);
  return {};
}

Async<Outcome<>> Admission::visit(Caller& caller, protocol::RequestId re,
                                  const protocol::Visit& visit) {
  // Each visit costs a welcome, as a join does.
  const auto presence = caller.presence;
  if (!services_.addresses.may(Addresses::Act::join, caller.address)) {
    co_return refused(ErrorCode::rate_limited,
                      "Too many visits from your address. Try again soon.");
  }
  auto keys = presence->keys;
  const auto guessed = co_await try_password(caller, visit.room, visit.arrival, keys);
  if (!guessed) co_return guessed;
  if (!caller.playing()) co_return refused(ErrorCode::not_joined, "You have left.");

  presence->keys = std::move(keys);
  if (services_.cluster != nullptr) {
    auto there = co_await services_.cluster->travel(presence, visit.room, visit.arrival, re);
    if (!there) co_return at_the_door(there.error(), visit.room, visit.arrival.entry);
    co_return there;
  }
  const auto room = way_into(visit.room, presence->visitor());
  if (!room) co_return at_the_door(room.error(), visit.room, visit.arrival.entry);
  roster_.move(presence, *room, visit.arrival, re);
  co_return Outcome<>{};
}

void Admission::pass_door(const std::string& from, const world::DoorReached& door) {
  const auto presence = roster_.find(door.player);
  if (!presence || presence->room->id() != from) return;

  auto [room_id, entry] = door.destination;
  // Maps made on Windows and macOS get the case of a file's name wrong unnoticed.
  for (const auto& [id, room] : rooms_.all()) {
    if (same_but_for_case(id, room_id) && !rooms_.find(room_id)) room_id = id;
  }
  if (services_.cluster != nullptr) {
    services_.lobby.spawn(travel_by_door(presence, room_id, entry));
  } else if (const auto room = way_into(room_id, presence->visitor())) {
    roster_.move(presence, *room, {.entry = entry}, {});
  } else {
    presence->tell({{}, at_the_door(room.error(), room_id, entry).value()});
  }
}

void Admission::evacuate(const std::string& room) {
  const auto closing = rooms_.find(room);
  rooms_.close(room);
  const auto everyone = roster_.all();
  for (const auto& [id, presence] : everyone) {
    if (presence->room != closing) continue;
    if (services_.cluster != nullptr) {
      services_.lobby.spawn(travel_to_refuge(presence));
    } else if (const auto refuge = way_into(rooms_.default_id(), presence->visitor())) {
      roster_.move(presence, *refuge, {}, {});
    } else {
      roster_.remove(presence, protocol::LeaveReason::removed);
    }
  }
}

Async<> Admission::travel_by_door(std::shared_ptr<Presence> presence, std::string room,
                                  std::string entry) const {
  const protocol::Arrival arrival{.entry = entry};
  const auto there = co_await services_.cluster->travel(presence, room, arrival, std::nullopt);
  if (!there) presence->tell({{}, at_the_door(there.error(), room, entry).value()});
}

Async<> Admission::travel_to_refuge(std::shared_ptr<Presence> presence) {
  const protocol::Arrival anywhere;
  const auto refuge = rooms_.default_id();
  const auto there = co_await services_.cluster->travel(presence, refuge, anywhere, std::nullopt);
  if (there) co_return;
  // Where the refuge is only out of reach for now, the client keeps trying.
  using protocol::CloseCode;
  const bool for_now = there.error().code == ErrorCode::unavailable;
  roster_.remove(presence, protocol::LeaveReason::removed,
                 for_now ? CloseCode::restart : CloseCode::removed);
}

Async<Outcome<Visitor>> Admission::authenticate(std::string token, std::string address) {
  if (const auto stub = passports_.check_resume(token)) {
    if (const auto presence = holder_of(stub)) co_return presence->visitor();
    if (services_.cluster != nullptr) {
      auto elsewhere = co_await services_.cluster->find(stub->player);
      if (elsewhere && elsewhere->person == stub->person) co_return std::move(*elsewhere);
    }
    co_return refused(ErrorCode::bad_token, "That resume secret has expired.");
  }
  const auto passport = passports_.check(token);
  if (!passport) co_return refused(passport);
  if (passport->person.empty()) co_return Visitor{"admin", "Admin", passport->role};

  const auto stored = co_await services_.storage.person(passport->person);
  if (!stored) co_return refused(stored);
  auto visitor = visitor_of({*passport, stored->value_or(store::Person{passport->person})});
  visitor.name = passport->name.value_or(visitor.name);
  if (const auto free = moderation_.check_ban(visitor, address); !free) co_return refused(free);
  co_return visitor;
}

}  // namespace plaza::host
