#include "social/moderation.hpp"

#include <fmt/format.h>

namespace plaza::social {
namespace {

using people::Person;
using protocol::Penalty;
using protocol::Role;
using store::SanctionKind;

const std::string& shown_name(const Person& person) { return person.record.account.profile.name; }

auto is_absent() { return refused(ErrorCode::no_player, "That person isn't here."); }

/// The address that a ban is to cover. One that is renewed keeps its address unless told not to.
Result<std::optional<std::string>> address_for(const Person& person, std::optional<bool> wanted,
                                               Time now) {
  const auto* earlier = person.sanction(SanctionKind::ban);
  if (wanted == false) return std::nullopt;
  if (!wanted || !person.stay) {
    if (earlier != nullptr && earlier->address && earlier->holds_at(now)) return earlier->address;
    if (wanted) return is_absent();
    return std::nullopt;
  }
  if (person.stay->address.is_proxy) {
    return refused(ErrorCode::bad_message,
                   "That address is a proxy's, so this would ban every guest. Name the proxy in "
                   "listen.proxies, and have it send X-Forwarded-For.");
  }
  return person.stay->address.text;
}

/// An owner's reason for a kick is talk like any other.
bool may_say(const identity::Principal& owner, std::string_view text, const people::Person& to) {
  return !owner.mute && std::ranges::count(to.record.account.blocked, owner.person) == 0 &&
         to.stay && to.stay->room->chat.check_words(text);
}

/// Before it takes the other's turn, where it would go ahead of their own calls.
Async<Result<>> check_owners_act(const people::Person& asker, const protocol::Moderate& act,
                                 const people::People& people) {
  const auto target = people.find(act.player);
  const bool is_theirs =
      act.measure.action == Penalty::kick && target && target->is_in_room_of(asker.id());
  co_return identity::check_role(asker.role(), is_theirs ? Role::visitor : Role::moderator);
}

}  // namespace

Moderation::Moderation(const settings::Auth& auth, store::Storage& storage,
                       placement::Placement& placement, rooms::Catalogue& catalogue,
                       people::People& people, people::Stays& stays, people::Travel& travel,
                       people::Authority& authority, people::AddressBans& bans, AuditLog& audit)
    : auth_{auth},
      storage_{storage},
      placement_{placement},
      catalogue_{catalogue},
      people_{people},
      stays_{stays},
      travel_{travel},
      authority_{authority},
      bans_{bans},
      audit_{audit} {
  using namespace placement;
  people.handle_request<protocol::Moderate>([this](Person& asker, protocol::RequestId, auto& act) {
    return check_owners_act(asker, act, people_);
  });
  people.handle<Impose>([this](Person& person, auto& call) { return impose(person, call); });
  people.handle<Lift>(
      [this](Person& person, auto& call) { return lift(person, call.actor, call.kind); });
  people.handle<Grant>([this](Person& person, auto& call) { return grant(person, call); });
  people.handle<SignOutEverywhere>(
      [this](Person& person, auto& call) { return sign_out(person, call); });
  people.handle<Erase>([this](Person& person, auto& call) { return erase(person, call); });

  placement.handle_at_once<BanAddress>([this](auto& call) {
    bans_.set(call.person, call.ban);
    expel_from_banned_addresses();
    return Nothing{};
  });
  placement.handle_at_once<Forget>([this](auto& call) {
    forget(call.player);
    return Nothing{};
  });
  placement.handle_at_once<Announce>([this](auto& call) {
    for (const auto& [key, room] : catalogue_.running()) {
      const bool is_meant =
          !call.room || call.room == key || call.room == room->summary->stands_for().ref.key;
      if (!is_meant || room->players == 0) continue;
      room->actor->post(rooms::command::Tell{std::nullopt, protocol::Announcement{call.text}});
    }
    return Nothing{};
  });
}

Async<Result<identity::Principal>> Moderation::authorize(const identity::Actor& actor, Role least,
                                                         const Person& target) {
  auto who = co_await authority_.authorize(actor, least);
  if (!who) co_return who;
  // A member can be banned, or given a role, before their first visit, and a sanction outlasts the
  // erasure of its person.
  if (target.player() == PlayerId::none && !identity::is_member(target.id()) &&
      target.record.sanctions.empty()) {
    co_return refused(ErrorCode::no_player, "Nobody has that id.");
  }
  const auto role = target.id() == identity::admin_person
                        ? Role::admin
                        : std::max(target.role(), target.record.account.vouched_role);
  auto ranked = *who;
  if (least == Role::visitor) ranked.role = std::max(ranked.role, Role::moderator);
  if (const auto below = check_rank(ranked, target.id(), role); !below) co_return refused(below);
  co_return who;
}

Async<Result<bool>> Moderation::impose(Person& person, placement::Impose& call) {
  const auto& measure = call.measure;
  if (measure.action == Penalty::unmute) {
    co_return co_await lift(person, call.actor, SanctionKind::mute);
  }
  const bool shows_the_door = measure.action == Penalty::kick && call.actor.credentials &&
                              person.is_in_room_of(call.actor.credentials->person);
  const auto least = shows_the_door ? Role::visitor : Role::moderator;
  const auto actor = co_await authorize(call.actor, least, person);
  if (!actor) co_return refused(actor);

  protocol::Sanctioned notice{measure.action, measure.reason.value_or("")};
  if (actor->role < Role::moderator && !may_say(*actor, notice.reason, person))
    notice.reason.clear();
  auto act = audit_.entry(*actor, name_of(measure.action), person.id(), shown_name(person));
  if (measure.action == Penalty::kick) {
    if (!authority_.has_session(person) && !person.stay) co_return is_absent();
    act.detail = notice.reason;
  } else {
    if (measure.seconds) notice.until = act.at + std::chrono::seconds{*measure.seconds};
    const auto kind = measure.action == Penalty::ban ? SanctionKind::ban : SanctionKind::mute;
    store::Sanction sanction{person.id(), shown_name(person), kind, notice.reason,
                             act.at,      notice.until};
    if (kind == SanctionKind::ban) {
      auto address = address_for(person, measure.by_address, act.at);
      if (!address) co_return refused(address);
      sanction.address = std::move(*address);
    }
    act.detail = people::terms_of(sanction);
    co_await set_sanction(person, kind, std::move(sanction));
  }
  audit_.add(actor->role, act);
  co_await tell_and_carry_out(person, std::move(notice));
  co_return co_await audit_.settle();
}

Async<Result<bool>> Moderation::lift(Person& person, const identity::Actor& actor,
                                     SanctionKind kind) {
  const auto who = co_await authorize(actor, Role::moderator, person);
  if (!who) co_return refused(who);
  co_await set_sanction(person, kind, std::nullopt);
  const auto* action = kind == SanctionKind::ban ? "unban" : "unmute";
  audit_.add(who->role, audit_.entry(*who, action, person.id(), shown_name(person)));
  if (kind == SanctionKind::mute) {
    person.tell_room(rooms::command::Tell{person.player(), protocol::Sanctioned{Penalty::unmute}});
  }
  co_return co_await audit_.settle();
}

Async<> Moderation::set_sanction(Person& person, SanctionKind kind,
                                 std::optional<store::Sanction> sanction) {
  const auto* earlier = person.sanction(kind);
  const bool concerns_address =
      (earlier != nullptr && earlier->address) || (sanction && sanction->address);
  auto& sanctions = person.record.sanctions;
  std::erase_if(sanctions, [kind](const auto& each) { return each.kind == kind; });
  if (sanction) sanctions.push_back(*sanction);
  person.update_standing();
  using rooms::command::Identify;
  person.tell_room(Identify{person.player(), person.identity(), Identify::Cause::role});
  storage_.defer([&](store::Batch& batch) { batch.sanctions[{person.id(), kind}] = sanction; });
  if (!concerns_address) co_return;
  placement::BanAddress call{person.id(), std::move(sanction)};
  co_await placement_.call_all(call);
}

Async<> Moderation::tell_and_carry_out(Person& person, protocol::Sanctioned notice) {
  person.tell_room(rooms::command::Tell{person.player(), notice});
  if (notice.action != Penalty::mute) co_await stays_.end(person, protocol::LeaveReason::removed);
}

const store::Sanction* Moderation::ban_on_address_of(const Person& person) const {
  if (!person.stay) return nullptr;
  return bans_.find({.person = person.id(), .role = person.role()}, person.stay->address,
                    people_.now());
}

void Moderation::expel_from_banned_addresses() {
  for (const auto& [id, person] : people_.all()) {
    if (ban_on_address_of(*person) == nullptr) continue;
    people_.later(
        id, [this](Person& guest) { return expel(guest); }, runtime::Urgency::urgent);
  }
}

Async<> Moderation::expel(Person& person) {
  const bool is_own = !person.check_free(SanctionKind::ban, person.role(), people_.now());
  const auto* ban = is_own ? person.sanction(SanctionKind::ban) : ban_on_address_of(person);
  const auto welcome = identity::check_guest({.person = person.id(), .role = person.role()}, auth_);
  if (ban == nullptr && welcome) co_return;
  protocol::Sanctioned notice{Penalty::kick, welcome ? "" : welcome.error().message};
  if (ban != nullptr) notice = {Penalty::ban, is_own ? ban->reason : "", ban->until};
  co_await tell_and_carry_out(person, std::move(notice));
}

Async<Result<>> Moderation::grant(Person& person, placement::Grant& call) {
  auto actor = co_await authorize(call.actor, Role::admin, person);
  if (!actor) co_return refused(actor);
  auto done = co_await people_.ensure_account(person);
  if (done) done = co_await storage_.flush_person(person.id());
  if (!done) co_return done;
  actor = co_await authorize(call.actor, Role::admin, person);
  if (!actor) co_return refused(actor);
  const auto* role = std::get_if<Role>(&call.what);
  const auto* tags = std::get_if<store::Tags>(&call.what);
  const auto detail =
      role != nullptr ? std::string{name_of(*role)} : fmt::format("{}", fmt::join(*tags, ", "));
  const auto act = audit_.entry(*actor, role != nullptr ? "role" : "tags", person.id(),
                                shown_name(person), detail);
  done = co_await storage_.call([&](store::Store& store) {
    return role != nullptr ? store.set_role(person.id(), *role, act)
                           : store.set_tags(person.id(), *tags, act);
  });
  if (!done) {
    people_.restore_grants(person);
    co_return done;
  }

  log_act(act);
  if (role != nullptr) person.record.account.role = *role;
  if (tags != nullptr) person.record.account.tags = *tags;
  person.update_standing();
  using rooms::command::Identify;
  person.tell_room(Identify{person.player(), person.identity(), Identify::Cause::role});
  // That may have been all that let them stay.
  co_await expel(person);
  co_await travel_.evacuate(person);
  co_return done;
}

Async<Result<bool>> Moderation::sign_out(Person& person, placement::SignOutEverywhere& call) {
  const auto actor = co_await authorize(call.actor, Role::admin, person);
  if (!actor) co_return refused(actor);
  people_.set_sign_ins(person, {});
  audit_.add(actor->role, audit_.entry(*actor, "sign-out", person.id(), shown_name(person)));
  co_await stays_.end(person, protocol::LeaveReason::removed, CloseCode::signed_out);
  co_return co_await audit_.settle();
}

Async<Result<>> Moderation::erase(Person& person, placement::Erase& call) {
  auto done = co_await storage_.flush();
  if (!done) co_return done;
  const auto actor = co_await authorize(call.actor, Role::admin, person);
  if (!actor) co_return refused(actor);

  const auto act = audit_.entry(*actor, "erase", person.id());
  done = co_await storage_.rewrite(
      [&](store::Store& store) { return store.erase_person(person.id(), act); });
  placement::Forget forget{person.player()};
  if (done) person.tell_room(rooms::command::Tell{forget.player, protocol::Erased{forget.player}});
  // Also after a failure, which may have been stored all the same.
  co_await stays_.end(person, protocol::LeaveReason::removed);
  placement::ReviewOwner review{person.id()};
  people_.unload(person);
  if (done) log_act(act);
  if (done && forget.player != PlayerId::none) co_await placement_.call_all(forget);
  co_await placement_.call_all(review);
  co_return done;
}

void Moderation::forget(PlayerId player) {
  if (!catalogue_.forget(player)) return;
  for (const auto& [id, person] : people_.all()) person->heard.forget(player);
}

Async<Result<>> Moderation::reload() {
  const auto banned = co_await bans_.reload();
  if (!banned) co_return banned;
  expel_from_banned_addresses();
  co_return co_await reload_erasures();
}

Async<Result<>> Moderation::reload_erasures() {
  // Earlier ones were gone from the store before this node read any chat.
  const auto since = started_ - std::chrono::minutes{1};
  const auto erased =
      co_await storage_.call([since](store::Store& store) { return store.erased_since(since); });
  if (!erased) co_return refused(erased);
  for (const auto player : *erased) forget(player);
  co_return Result<>{};
}

}  // namespace plaza::social
