#include "people/stays.hpp"

#include <iterator>
#include <sstream>

#include "telemetry/log.hpp"

namespace plaza::people {
namespace {

namespace command = rooms::command;
using protocol::LeaveReason;

/// How long a welcome waits for its session to be stored.
constexpr Millis welcome_patience{500};
/// A rewrite of the store that isn't over by then takes seconds.
constexpr Millis patience_with_a_rewrite{50};
constexpr std::ptrdiff_t most_keys = 100;

std::optional<nav::Tile> tile_to_return_to(const Person& person, const placement::Entry& entry,
                                           const rooms::Room& room) {
  const auto& last = person.record.position;
  // The first release stored an id as its file spells it.
  const RoomRef last_room{rooms::room_key(last.room.key), last.room.incarnation};
  return entry.login && last_room == room.ref() ? last.at : std::nullopt;
}

world::WayIn way_in(const Person& person, const placement::Entry& entry, const rooms::Room& room) {
  const auto stood = tile_to_return_to(person, entry, room);
  world::WayIn way{entry.granted, entry.arrival, stood.has_value()};
  if (stood) way.granted.at = room.definition->from_tiled(*stood);
  return way;
}

/// Or the traveller would walk out of the copy, to try the full room again.
void divert(world::Journey& journey, const std::string& full, const std::string& copy) {
  if (rooms::room_key(journey.room) == full) journey.room = copy;
  journey.avoid.push_back(full);
}

Async<Result<>> set_looking(Person& person, protocol::RequestId re, protocol::Looking& looking) {
  person.stay->delivery.looking = looking.active;
  person.tell_room(command::Look{person.player(), looking.active, re});
  co_return Result<>{};
}

}  // namespace

Stays::Stays(runtime::Strand control, const settings::Settings& settings, store::Storage& storage,
             placement::Placement& placement, rooms::Catalogue& catalogue,
             rooms::RoomLoader& loader, People& people, const Authority& authority,
             const identity::TokenService& tokens, const AddressBans& bans, Attendance& attendance)
    : control_{std::move(control)},
      storage_{storage},
      placement_{placement},
      catalogue_{catalogue},
      loader_{loader},
      people_{people},
      authority_{authority},
      tokens_{tokens},
      bans_{bans},
      attendance_{attendance},
      absences_{control_, settings.limits.connections_per_address, [this](const std::string& id) {
                  people_.later(id, [this](Person& person) { return end_if_overdue(person); });
                }} {
  people.handle<placement::HangUp>(
      [this](Person& person, auto& call) { return hang_up(person, call); });
  people.handle_request<protocol::Looking>(set_looking);
}

Result<Principal> Stays::principal_for(const Person& person, const placement::Entry& entry) const {
  auto who = authority_.principal_of(person, entry.login ? entry.login->voucher : person.voucher());
  if (!who) return who;
  who->keys.insert(who->keys.end(), entry.keys.begin(), entry.keys.end());
  who->keys.insert(who->keys.end(), entry.lent_keys.begin(), entry.lent_keys.end());
  const auto& address = entry.login ? entry.login->address : person.stay->address;
  if (const auto free = bans_.check(*who, address, control_.now()); !free) return refused(free);
  return who;
}

Async<Result<runtime::Guard>> Stays::hold_tile(const Person& person, PlayerId player,
                                               const placement::Entry& entry) {
  const auto room = catalogue_.find(entry.room);
  if (!room || !room->is_running() || room->definition->settings.crowd != protocol::Crowd::solid ||
      (entry.login && person.stay && person.stay->room == room)) {
    co_return runtime::Guard{};
  }
  const auto who = principal_for(person, entry);
  if (!who) co_return refused(who);
  command::HoldTile hold{
      {player, {.role = who->role, .tags = who->tags}, way_in(person, entry, *room)}};
  const auto actor = room->actor;
  const bool held = co_await actor->ask(hold);
  if (held)
    co_return runtime::Guard{[actor, player] { actor->post(command::ReleaseTile{player}); }};
  co_return refused(ErrorCode::room_full, "The room " + protocol::quote(room->summary->name) +
                                              " has no free tile near where you would arrive.");
}

Async<Result<>> Stays::enter(Person& person, placement::Entry& entry) {
  // First all that has to be waited for, so that the decision and its effect follow in one go.
  const auto player = co_await people_.player_for(person);
  if (!player) co_return refused(player);
  const auto address = (entry.login ? entry.login->address : person.stay->address).text;
  const auto running = co_await loader_.hold(entry.room, address);
  if (!running) co_return refused(running);
  auto link = person.stay ? person.stay->link : nullptr;
  // Once a socket that was handed over is bound here, its last node may never close it.
  std::shared_ptr<ClientSink> handed_over;
  const runtime::Guard close_if_refused{[&handed_over] {
    if (handed_over) handed_over->close(CloseCode::restart);
  }};
  if (entry.login || (!link && person.stay->connected)) {
    const auto socket = entry.login ? entry.login->socket : person.stay->socket;
    link = co_await link_to(person, *player, socket);
    if (!link) co_return refused(ErrorCode::unavailable, "Your socket can't be reached.");
    if (!entry.login) handed_over = link->sink;
  }

  const auto tile = co_await hold_tile(person, *player, entry);
  if (!tile) co_return refused(tile);

  const auto from = person.stay ? person.stay->room : nullptr;
  const auto way = principal_for(person, entry).and_then([&](const Principal& who) {
    return catalogue_.way_into(entry.room, who);
  });
  if (!way) co_return refused(way);
  const auto& room = *way;
  if (!room->is_running() || !placement_.owns(placement::Subject::room(room->ref().key))) {
    co_return refused(ErrorCode::unavailable, "The room is moving. Try again soon.");
  }

  const bool has_new_session = entry.login && log_in(person, *player, *entry.login);
  auto& stay = *person.stay;
  add_keys(person, entry.keys);
  connect(person, link);
  handed_over.reset();
  const bool stays_put = entry.login && from == room;
  world::Newcomer newcomer;
  if (!stays_put) newcomer = co_await move_to(room, person, entry);
  attendance_.note(person);
  const auto patience = storage_.is_held_up() ? patience_with_a_rewrite : welcome_patience;
  if (has_new_session) std::ignore = co_await storage_.flush_within(patience);

  if (stays_put) {
    person.tell_room(command::Resume{*player, person.identity(), stay.sight, *client_of(person),
                                     entry.re, stay.address.text});
  } else {
    // Someone may have been erased while these lines were between two rooms.
    std::erase_if(person.heard.remarks, [this](const auto& remark) {
      return catalogue_.is_forgotten(remark->line.player);
    });
    newcomer.identity = person.identity();
    // A door costs a welcome, as a visit does. The room before has made them wait for it.
    if (entry.on_foot)
      std::ignore = person.standing->permit({.limits = {identity::Limit::visits}}, control_.now());
    newcomer.doors_open_at = person.standing->next_visit(control_.now());
    newcomer.heard = std::exchange(person.heard, {});
    person.tell_room(
        command::Enter{std::move(newcomer), client_of(person), entry.re, stay.address.text});
    const auto cut_short = std::exchange(person.journey, {});
    if (cut_short && cut_short->leader != PlayerId::none && !entry.login) {
      person.tell_room(
          command::Tell{*player, protocol::Unfollowed{protocol::Unfollowed::Reason::moved}});
    }
    telemetry::log(telemetry::Level::debug, "player entered",
                   {{"player", number_of(*player)},
                    {"name", person.record.account.profile.name},
                    {"room", room->definition->id}});
  }
  if (link) link->direct_to(room->actor);
  co_return Result<>{};
}

Async<world::Newcomer> Stays::move_to(rooms::RoomPtr room, Person& person,
                                      placement::Entry& entry) {
  auto& stay = *person.stay;
  world::Newcomer newcomer{
      .id = person.player(), .way = way_in(person, entry, *room), .sight = stay.sight};
  const auto stood_before = tile_to_return_to(person, entry, *room);
  if (stay.room && stay.room->summary->stands_for().ref != room->summary->stands_for().ref)
    attendance_.end_visit(person);
  const auto from = std::exchange(stay.room, room);
  catalogue_.take_place(room);
  people_.set_position(person, {room->ref(), stood_before});
  if (stay.link) stay.link->direct_to(nullptr);
  command::Leave::Reply left;
  if (from) left = co_await leave_room(person, from, LeaveReason::door, std::nullopt);

  if (entry.on_foot) newcomer.journey = std::exchange(person.journey, {});
  if (newcomer.journey && !entry.instead_of.empty())
    divert(*newcomer.journey, entry.instead_of, room->ref().key);
  if (from == room) newcomer.game = std::move(left.game);
  if (from != room) stay.lent_tags.clear();
  co_return newcomer;
}

Async<std::shared_ptr<PlayerLink>> Stays::link_to(const Person& person, PlayerId player,
                                                  SocketId socket) {
  const PlayerLink::OnHangUp on_hang_up = [this, id = person.id(), socket](bool goodbye) {
    // Posted, as the caller holds the socket's lock.
    control_.post([this, id, socket, goodbye] {
      control_.spawn(report_hang_up({id, socket, goodbye}));
    });
  };
  std::shared_ptr<PlayerLink> link;
  const placement::Placement::RouteMaker make = [&](std::shared_ptr<ClientSink> sink) {
    return link = std::make_shared<PlayerLink>(control_.runtime(), player, person.standing,
                                               std::move(sink), on_hang_up);
  };
  const bool attached = co_await placement_.attach(socket, make);
  co_return attached ? link : nullptr;
}

std::vector<std::string> Stays::stored_keys(const store::Session& session,
                                            std::string_view secret) {
  std::istringstream words{identity::unseal(secret, session.sealed_keys).value_or("")};
  return {std::istream_iterator<std::string>{words}, {}};
}

void Stays::add_keys(Person& person, const std::vector<std::string>& earned) {
  auto& keys = person.stay->keys;
  keys.insert(keys.end(), earned.begin(), earned.end());
  if (std::ssize(keys) > most_keys) keys.erase(keys.begin(), keys.end() - most_keys);
  auto session = person.record.session.value();
  if (keys.empty() || (earned.empty() && !session.sealed_keys.empty())) return;
  std::string words;
  for (const auto& key : keys) words += key + ' ';
  session.sealed_keys = identity::seal(*person.stay->secret, words);
  people_.set_session(person, std::move(session));
}

bool Stays::log_in(Person& person, PlayerId player, const placement::Login& login) {
  auto& stay = person.stay ? *person.stay : person.stay.emplace();
  stay.secret = std::make_shared<std::string>(login.secret);
  stay.socket = login.socket;
  stay.address = login.address;
  stay.sight = login.sight;
  stay.delivery = {login.encoding};
  stay.join_came = login.came;
  telemetry::count(telemetry::Counter::joins);

  const store::Session session{
      .digest = tokens_.digest(login.secret), .voucher = login.voucher, .lapses = login.lapses};
  const bool is_new = !person.record.session || person.record.session->digest != session.digest;
  if (is_new || login.profile != person.record.account.profile) {
    people_.set_profile(person, player, login.profile);
  }
  if (is_new) stay.takes_calls = false;
  authority_.note_voucher(person, login.voucher);
  people_.set_session(person, session);
  return is_new;
}

void Stays::connect(Person& person, std::shared_ptr<PlayerLink> link) {
  auto& stay = *person.stay;
  if (link && link == stay.link) return;
  if (stay.link) {
    attendance_.note(person);
    stay.link->end();
    person.tell_room(command::Disconnect{person.player(), CloseCode::replaced});
  }
  stay.link = std::move(link);
  stay.connected = stay.link != nullptr;
  if (stay.connected) {
    absences_.remove(person.id());
    return people_.set_session_end(person, people_.session_horizon());
  }
  const auto end = std::min(person.record.session->ends, people_.resume_deadline());
  people_.set_session_end(person, end);
  absences_.add(person.id(), stay.address.text, end);
}

std::optional<rooms::Client> Stays::client_of(const Person& person) const {
  if (!person.stay->link) return std::nullopt;
  const auto& stay = *person.stay;
  return rooms::Client{stay.link->sink, stay.secret, stay.delivery};
}

Async<command::Leave::Reply> Stays::leave_room(Person& person, rooms::RoomPtr room,
                                               LeaveReason reason, std::optional<CloseCode> code) {
  command::Leave leave{person.player(), reason, code};
  auto left = co_await room->actor->ask(leave);
  catalogue_.leave_place(*room);
  person.heard = std::exchange(left.heard, {});
  person.journey = std::exchange(left.journey, {});
  co_return left;
}

Async<> Stays::depart(Person& person, std::optional<CloseCode> code) {
  auto& stay = *person.stay;
  absences_.remove(person.id());
  if (stay.link) std::exchange(stay.link, nullptr)->end();
  const auto room = std::exchange(stay.room, nullptr);
  std::ignore = co_await leave_room(person, room, LeaveReason::door, code);
}

Async<> Stays::end(Person& person, LeaveReason reason, CloseCode code) {
  if (person.record.session) people_.set_session(person, std::nullopt);
  if (!person.stay) co_return;
  attendance_.end_visit(person);
  const auto stay = *std::exchange(person.stay, std::nullopt);
  person.left = control_.now();
  absences_.remove(person.id());
  if (stay.link) stay.link->end();

  const auto left = co_await leave_room(person, stay.room, reason, code);
  if (left.tile) people_.set_position(person, {stay.room->ref(), left.tile});
  telemetry::log(telemetry::Level::debug, "player left",
                 {{"player", number_of(person.player())}, {"reason", name_of(reason)}});
}

Async<> Stays::report_hang_up(placement::HangUp call) {
  std::ignore = co_await placement_.call(call);
}

Async<Result<>> Stays::hang_up(Person& person, placement::HangUp& call) {
  if (!person.stay || person.stay->socket != call.socket) co_return Result<>{};
  if (call.goodbye) {
    co_await end(person, LeaveReason::left);
  } else {
    connect(person, nullptr);
  }
  co_return Result<>{};
}

Async<> Stays::end_if_overdue(Person& person) {
  if (person.stay->connected || absences_.contains(person.id())) co_return;
  co_await end(person, LeaveReason::timeout);
}

void Stays::abandon() {
  const auto everyone = people_.all();
  // The sockets go first, so that nobody sees the others leave.
  for (const auto& [id, person] : everyone) {
    if (!person->stay || !person->stay->link) continue;
    person->stay->link->sink->close(CloseCode::restart);
    person->stay->link->end();
  }
  for (const auto& [id, person] : everyone) {
    person->tell_room(command::Leave{person->player(), LeaveReason::left});
    if (person->stay) catalogue_.leave_place(*person->stay->room);
    people_.drop(*person);
  }
  absences_.clear();
}

}  // namespace plaza::people
