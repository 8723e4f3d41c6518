#include "people/travel.hpp"

#include "core/text.hpp"
#include "rooms/access.hpp"
#include "rooms/admission.hpp"

namespace plaza::people {
namespace {

using placement::Entry;

/// Less than a call to all nodes waits for its answers.
constexpr Millis ushers_patience{1500};

struct Transit {
  std::shared_ptr<runtime::WaitGroup> among;
  runtime::Guard under_way;
};

Async<> end_of(std::shared_ptr<runtime::WaitGroup> moves) { co_await moves->wait(); }

bool found_it_full(const Result<>& gone) {
  return !gone && gone.error().code == ErrorCode::room_full;
}

void aim_at_entry(Entry& entry, const world::Destination& door) {
  entry.arrival.entry.reset();
  (door.grants ? entry.granted : entry.arrival).entry = door.entry;
}

}  // namespace

Travel::Travel(runtime::Strand control, store::Storage& storage, placement::Placement& placement,
               rooms::Catalogue& catalogue, People& people, Stays& stays, Attendance& attendance,
               identity::AddressLimits& addresses, const identity::TokenService& tokens,
               const settings::Auth& auth)
    : control_{std::move(control)},
      storage_{storage},
      placement_{placement},
      catalogue_{catalogue},
      people_{people},
      stays_{stays},
      attendance_{attendance},
      addresses_{addresses},
      auth_{auth},
      overflow_{placement, catalogue, tokens} {
  catalogue.listen(*this);
  placement.handle<placement::Arrive>([this](auto& call) { return arrive(call); });
  placement.handle<placement::Usher>([this](auto& order) { return usher(order); });
  people.handle_request<protocol::Visit>(
      [this](Person& person, auto re, auto& request) { return visit(person, re, request); });
}

Async<Result<>> Travel::go(Person& person, Entry& entry) {
  auto wanted = entry;
  auto gone = co_await try_to_go(person, entry);
  wanted.keys = entry.keys;
  const auto room = found_it_full(gone) ? catalogue_.find(wanted.room) : nullptr;
  if (room && room->summary->overflow)
    gone = co_await go_to_copy(person, wanted, room->summary, gone);
  if (!gone) {
    gone.error().room = wanted.room;
    const auto& door = wanted.granted.entry ? wanted.granted.entry : wanted.arrival.entry;
    if (door && !door->empty()) gone.error().entry = door;
  }
  co_return gone;
}

Async<Result<>> Travel::go_to_copy(Person& person, const Entry& wanted, rooms::SummaryPtr full,
                                   Result<> refusal) {
  constexpr std::size_t most_tries = 64;
  const auto came = people_.now();
  // So that others wait for one of an address's crowd, not for all.
  const auto& address = wanted.login ? wanted.login->address : person.stay->address;
  const auto own_turn = co_await overflowing_.lock(full->ref.key + '/' + address.text);
  const auto turn = co_await overflowing_.lock(full->ref.key);
  // Otherwise each in the queue would wait for an absent back end in turn.
  if (last_outage_ && last_outage_->room == full->ref && last_outage_->at > came)
    co_return tl::make_unexpected(last_outage_->error);
  std::vector<std::string> tried;
  auto gone = refusal;
  while (found_it_full(gone) && !person.departing && tried.size() < most_tries) {
    const auto copy = co_await overflow_.next_copy(full, tried);
    if (!copy) co_return refusal;
    auto entry = wanted;
    entry.room = tried.emplace_back(*copy);
    entry.instead_of = full->ref.key;
    gone = co_await try_to_go(person, entry);
  }
  if (!gone && gone.error().rule == rooms::back_end_rule)
    last_outage_ = Outage{full->ref, people_.now(), gone.error()};
  // They are no longer this node's, so it takes a new join.
  if (found_it_full(gone) && person.departing) gone.error().rule = placement::overflow_rule;
  co_return gone;
}

Async<Result<>> Travel::try_to_go(Person& person, Entry& entry) {
  auto password = std::exchange(entry.arrival.password, std::nullopt);
  // Asked here first, so that an id that names nothing is never claimed.
  const auto room = catalogue_.get(entry.room);
  if (!room) co_return refused(room);
  const auto who = stays_.principal_for(person, entry);
  if (!who) co_return refused(who);

  placement::Admit admit{(*room)->ref().key, *who, std::move(password),
                         entry.login ? entry.login->address : person.stay->address};
  const auto pass = co_await placement_.call(admit);
  if (!pass) {
    auto error = pass.error();
    error.uncertain = false;
    co_return tl::make_unexpected(std::move(error));
  }
  entry.keys.insert(entry.keys.end(), pass->keys.begin(), pass->keys.end());
  if (pass->refusal) co_return tl::make_unexpected(*pass->refusal);
  if (pass->node == placement_.self()) co_return co_await stays_.enter(person, entry);
  co_return co_await hand_over(person, pass->node, entry);
}

Async<Result<>> Travel::hand_over(Person& person, NodeId node, Entry& entry) {
  // From here on they can resume from the store, at any node and whatever becomes of this.
  const auto session_end = person.stay ? person.record.session->ends : Time{};
  if (person.stay)
    people_.set_session_end(person, std::min(session_end, people_.resume_deadline()));
  attendance_.note(person);
  person.departing = true;
  const auto stored = co_await storage_.flush_person(person.id());
  person.departing = stored.has_value();
  if (!stored && person.stay) people_.set_session_end(person, session_end);
  if (!stored) co_return stored;

  const bool keeps_socket = person.stay && person.stay->link && !entry.login;
  const auto sink = keeps_socket ? person.stay->link->sink : nullptr;
  placement::Arrive call{person.id(), person.record};
  if (person.stay) {
    const auto code = keeps_socket ? std::nullopt : std::optional{CloseCode::replaced};
    co_await stays_.depart(person, code);
    call.stay = static_cast<placement::StayState>(*person.stay);
    call.stay->connected = keeps_socket;
  }
  call.allowance = person.standing->allowance();
  // Or a crowd that walks to and fro could fill the link.
  call.heard = person.heard.shortened();
  call.journey = person.journey;
  call.entry = std::move(entry);

  const auto arrived = co_await placement_.hand_over(node, call);
  person.stay.reset();
  people_.drop(person);
  // They have left here and may not have got there, so they come back where they were stored.
  if (!arrived && sink) sink->close(CloseCode::restart);
  co_return arrived;
}

Async<Result<>> Travel::arrive(placement::Arrive& call) {
  const auto person = people_.adopt(std::move(call.record));
  person->standing->set_allowance(call.allowance);
  person->heard = std::move(call.heard);
  person->journey = std::move(call.journey);
  person->left = people_.now();
  if (call.stay) static_cast<placement::StayState&>(person->stay.emplace()) = std::move(*call.stay);
  const auto entered = co_await stays_.enter(*person, call.entry);
  if (!entered) person->stay.reset();
  co_return entered;
}

Async<Result<>> Travel::visit(Person& person, protocol::RequestId re, protocol::Visit& visit) {
  // Each visit costs a welcome, as a join does.
  if (!addresses_.take(identity::AddressLimit::joins, person.stay->address.text, people_.now())) {
    co_return refused(ErrorCode::rate_limited,
                      "Too many visits from your address. Try again soon.");
  }
  Entry entry{std::move(visit.room), std::move(visit.arrival), re};
  const auto here = person.stay->room;
  const auto there = rooms::room_key(entry.room);
  const bool stays = there == here->ref().key;
  if (!stays && !entry.arrival.entry) co_return co_await go(person, entry);

  rooms::command::GetFooting get{person.player()};
  const auto footing = co_await here->actor->ask(get);
  if (!footing) co_return refused(ErrorCode::not_joined, "You have left.");
  if (stays && footing->frozen) co_return tl::make_unexpected(world::held_still());
  // A client that has been asked for a door's password repeats where that door leads.
  const auto& door = footing->door;
  if (door && entry.arrival.entry && door->entry == fold(*entry.arrival.entry) &&
      there == (door->room.empty() ? here->ref().key : rooms::room_key(door->room))) {
    aim_at_entry(entry, *door);
  } else if (stays && (entry.arrival.at || entry.arrival.entry ||
                       here->definition->plan->rules.arrive_on_foot)) {
    entry.granted.at = footing->tile;
  }
  co_return co_await go(person, entry);
}

void Travel::door_reached(const RoomRef& room, const world::DoorReached& door) {
  const auto walker = people_.find(door.player);
  if (!walker || !walker->stay) return;
  // A door may take seconds to refuse them, and each click on it is another arrival.
  if (const auto waiting = walker->stay->waiting_door.lock()) {
    *waiting = {room, door.destination};
    return;
  }
  const auto reached =
      std::make_shared<std::pair<RoomRef, world::Destination>>(room, door.destination);
  walker->stay->waiting_door = reached;
  people_.later(walker->id(), [this, reached](Person& person) {
    if (person.stay->waiting_door.lock() == reached) person.stay->waiting_door.reset();
    return pass_door(person, reached->first, reached->second);
  });
}

Async<> Travel::pass_door(Person& person, RoomRef from, world::Destination to) {
  if (person.stay->room->ref() != from) co_return;
  auto room = to.room.empty() ? person.stay->room : catalogue_.find(to.room);
  const auto copy = catalogue_.find(std::exchange(person.stay->leaders_overflow, {}));
  if (room && copy && copy->summary->is_overflow() && !copy->is_full() &&
      copy->summary->copy->of == room->ref().key) {
    room = copy;
  }
  Entry entry{.room = room ? room->summary->id : to.room, .on_foot = true};
  aim_at_entry(entry, to);
  const auto gone = co_await go(person, entry);
  if (!gone) person.tell_room(rooms::command::RefuseDoor{person.player(), gone.error()});
}

Async<Result<std::size_t>> Travel::usher(const placement::Usher& order) {
  const std::set from(order.from.begin(), order.from.end());
  std::map<PlayerId, const Person*> present;
  for (const auto& [id, person] : people_.all()) {
    if (!person->stay || !person->stay->room || !from.contains(person->stay->room->ref().key))
      continue;
    if (order.with_moderators || person->role() < Role::moderator)
      present[person->player()] = person.get();
  }
  const auto moves = std::make_shared<runtime::WaitGroup>();
  for (std::size_t dealt = 0; const auto& [player, person] : present) {
    const auto transit = std::make_shared<Transit>(Transit{moves, moves->enter()});
    people_.later(person->id(),
                  [this, room = person->stay->room->ref(), to = order.to[dealt++ % order.to.size()],
                   transit](Person& sent) { return send(sent, room, to); });
  }
  // Or the next order would miss those who are between two rooms.
  co_await runtime::wait_at_most(control_, ushers_patience, end_of(moves));
  co_return present.size();
}

Async<> Travel::send(Person& person, RoomRef from, std::string to) {
  if (person.stay->room->ref() != from) co_return;
  Entry entry{std::move(to)};
  const auto gone = co_await go(person, entry);
  if (!gone) person.tell_room(rooms::command::Tell{person.player(), gone.error()});
}

void Travel::moved(const RoomRef& room, const std::vector<rooms::Whereabouts>& players) {
  for (const auto& [player, tile] : players) {
    const auto person = people_.find(player);
    if (!person || !person->stay || person->departing) continue;
    const store::Position position{room, tile};
    const auto& last = person->record.position;
    if (last.room == room && last != position) people_.set_position(*person, position);
  }
}

void Travel::room_narrowed(const RoomRef& room) {
  for (const auto& [id, person] : people_.all()) {
    if (!person->stay || !person->stay->room || person->stay->room->ref() != room) continue;
    people_.later(
        id, [this](Person& inside) { return evacuate(inside); }, runtime::Urgency::urgent);
  }
}

Async<> Travel::evacuate(Person& person) {
  if (!person.stay) co_return;
  const auto room = person.stay->room;
  Entry entry;
  const auto who = stays_.principal_for(person, entry);
  if (room->life == rooms::Room::Life::open && (!who || may_enter(*who, *room->summary, auth_)))
    co_return;
  person.tell_room(rooms::command::Tell{person.player(), protocol::Closed{room->summary->id}});
  entry.room = catalogue_.default_for(who.value_or(Principal{}));
  const auto gone = co_await go(person, entry);
  if (gone || !person.stay) co_return;
  // Where the default room is only out of reach for now, the client keeps trying.
  const bool for_now = gone.error().code == ErrorCode::unavailable;
  const auto code = for_now ? CloseCode::restart : CloseCode::room_gone;
  co_await stays_.end(person, protocol::LeaveReason::removed, code);
}

}  // namespace plaza::people
