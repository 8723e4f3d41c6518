#include "people/people.hpp"

namespace plaza::people {
namespace {

constexpr Millis tidy_interval{10'000};
/// After an outage of between one and two of these, a session has expired like any other.
constexpr std::chrono::minutes session_renewal{10};
/// How long someone who has left is remembered for what they heard, as after a reload.
constexpr std::chrono::minutes keep_heard{2};

}  // namespace

People::People(runtime::Strand control, const settings::Settings& settings, store::Storage& storage,
               placement::Placement& placement)
    : control_{std::move(control)},
      settings_{settings},
      storage_{storage},
      placement_{placement},
      tidying_{control_, tidy_interval, [this] { return tidy(); }} {
  placement.handle_at_once<placement::FindPlayer>([this](auto& call) {
    std::optional<placement::Acquaintance> found;
    if (const auto person = find(call.player)) {
      found = {person->id(), person->record.account.profile.name};
    }
    return found;
  });
}

Async<Result<>> People::start() {
  tidying_.start();
  return ids_.start();
}

People::PersonPtr People::find(const std::string& person) const {
  const auto found = by_id_.find(person);
  return found == by_id_.end() ? nullptr : found->second;
}

People::PersonPtr People::find(PlayerId player) const {
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? nullptr : found->second;
}

People::PersonPtr People::make(const std::string& id) {
  auto& person = by_id_[id];
  if (!person) {
    person = std::make_shared<Person>();
    person->record.account.id = id;
    person->standing = std::make_shared<Standing>(settings_.limits);
  }
  return person;
}

void People::take_record(const PersonPtr& person, store::Person record) {
  person->record = std::move(record);
  person->loaded = true;
  person->update_standing();
  if (person->player() != PlayerId::none) by_player_[person->player()] = person;
}

Async<Result<People::PersonPtr>> People::load(const std::string& id) {
  const auto person = make(id);
  if (person->loaded) co_return person;
  auto record = co_await storage_.person(id);
  if (!record) co_return refused(record);
  take_record(person, std::move(*record));
  co_return person;
}

People::PersonPtr People::adopt(store::Person record) {
  auto person = make(record.account.id);
  take_record(person, std::move(record));
  return person;
}

void People::drop(const Person& person) {
  by_player_.erase(person.player());
  by_id_.erase(std::string{person.id()});
}

void People::unload(Person& person) {
  by_player_.erase(person.player());
  person.record = {.account = {.id = person.id()}};
  person.heard = {};
  person.loaded = false;
}

void People::later(std::string person, std::function<Async<>(Person&)> act,
                   runtime::Urgency urgency) {
  control_.spawn(act_in_turn(std::move(person), std::move(act), urgency));
}

Async<> People::act_in_turn(std::string id, std::function<Async<>(Person&)> act,
                            runtime::Urgency urgency) {
  const auto turn = co_await placement_.take_turn(id, urgency);
  const auto person = find(id);
  if (turn && person && person->stay) co_await act(*person);
}

Result<placement::Asker> People::permit(const Person& person, SocketId socket,
                                        const protocol::RequestTraits& traits) const {
  if (!person.stay || person.stay->socket != socket) {
    return refused(ErrorCode::not_joined, "You have left.");
  }
  auto needed = traits;
  if (traits.or_owner && person.is_in_room_of(person.id())) needed.least_role = Role::visitor;
  return person.standing->permit(needed, now()).map([&] {
    const identity::Credentials session{person.id(), person.record.session->digest};
    return placement::Asker{person.player(),
                            person.record.account.profile.name,
                            {session, person.stay->address},
                            person.role()};
  });
}

Async<Result<PlayerId>> People::player_for(const Person& person) {
  if (person.player() != PlayerId::none) co_return person.player();
  co_return co_await ids_.next();
}

Async<Result<>> People::ensure_account(Person& person) {
  // An account would make their token good again.
  if (person.record.erased && identity::is_guest(person.id())) {
    co_return refused(ErrorCode::no_player, "That person has been erased.");
  }
  const auto player = co_await player_for(person);
  if (!player) co_return refused(player);
  if (person.player() != *player) set_profile(person, *player, {});
  co_return Result<>{};
}

void People::defer(Person& person, const std::function<void(store::PersonUpdate&)>& change) {
  if (person.stay) person.record.account.seen = now();
  storage_.defer([&](store::Batch& batch) {
    auto& update = batch.people[person.id()];
    update.player = person.player();
    update.seen = person.record.account.seen;
    change(update);
  });
}

void People::set_profile(Person& person, PlayerId player, store::Profile profile) {
  person.record.account.player = player;
  person.record.account.profile = std::move(profile);
  person.record.erased = false;
  by_player_[player] = find(person.id());
  defer(person, [&](auto& update) { update.profile = person.record.account.profile; });
}

void People::set_vouched(Person& person, Role role, const std::string& issuer) {
  auto& account = person.record.account;
  if (std::exchange(account.vouched_role, role) != role) {
    defer(person, [&](auto& update) { update.vouched_role = role; });
  }
  if (std::exchange(account.issuer, issuer) != issuer) {
    defer(person, [&](auto& update) { update.issuer = issuer; });
  }
}

void People::set_position(Person& person, store::Position position) {
  person.record.position = std::move(position);
  defer(person, [&](auto& update) { update.position = person.record.position; });
}

void People::set_session(Person& person, std::optional<store::Session> session) {
  person.record.session = std::move(session);
  person.update_standing();
  defer(person, [&](auto& update) { update.session = {true, person.record.session}; });
}

void People::set_session_end(Person& person, Time end) {
  auto session = person.record.session.value();
  session.ends = end;
  set_session(person, std::move(session));
}

void People::set_sign_ins(Person& person, std::vector<store::SignIn> sign_ins) {
  person.record.sign_ins = std::move(sign_ins);
  defer(person, [&](auto& update) { update.sign_ins = person.record.sign_ins; });
}

void People::restore_grants(Person& person) {
  const auto& account = person.record.account;
  defer(person, [&](auto& update) { update.granted.emplace(account.role, account.tags); });
}

void People::set_findable(Person& person, bool findable) {
  person.record.account.findable = findable;
  defer(person, [&](auto& update) { update.findable = findable; });
}

void People::save_visit(Person& person, const store::Visit& visit) {
  defer(person, [&](auto& update) { update.visits[{visit.entered, visit.room}] = visit; });
}

Time People::session_horizon() const { return resume_deadline() + 2 * session_renewal; }

bool People::is_idle(const Person& person) const {
  return !person.stay && (person.heard.remarks.empty() || now() > person.left + keep_heard) &&
         person.standing->allowance().full(settings_.limits, now()) &&
         !storage_.is_pending(person.id());
}

Async<> People::tidy() {
  std::vector<PersonPtr> idle;
  for (const auto& [id, person] : by_id_) {
    const auto& session = person->record.session;
    if (is_idle(*person)) {
      idle.push_back(person);
    } else if (person->stay && person->stay->link && session && !person->departing &&
               session->ends < session_horizon() - session_renewal) {
      set_session_end(*person, session_horizon());
    }
  }
  for (const auto& person : idle) {
    if (placement_.release(person->id())) drop(*person);
  }
  co_return;
}

}  // namespace plaza::people
