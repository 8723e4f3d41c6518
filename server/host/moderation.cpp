#include "host/moderation.hpp"

#include <ctime>

#include "host/cluster.hpp"
#include "telemetry/log.hpp"

namespace plaza::host {
namespace {

using protocol::Penalty;
using store::SanctionKind;

std::string ending(std::optional<Time> until) {
  if (!until) return "for good";
  const auto seconds = std::chrono::system_clock::to_time_t(*until);
  std::tm utc{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "until %Y-%m-%d %H:%M:%S UTC",
                                     gmtime_r(&seconds, &utc))};
}

std::string with_reason(const std::string& sentence, const std::string& reason) {
  return sentence + (reason.empty() ? "." : ": " + reason);
}

store::AuditEntry act_of(const Visitor& actor, std::string_view action, const store::Person& target,
                         std::string detail = {}) {
  return {.at = now(),
          .actor = actor.person,
          .actor_name = actor.name,
          .action = std::string{action},
          .target = target.id,
          .target_name = target.name,
          .detail = std::move(detail)};
}

void log_act(const store::AuditEntry& act) {
  telemetry::log(telemetry::Level::info, "moderation",
                 {{"action", act.action}, {"actor", act.actor}, {"target", act.target}});
}

}  // namespace

Moderation::Moderation(Services& services, Rooms& rooms, Roster& roster,
                       const std::vector<store::Sanction>& sanctions)
    : services_{services}, rooms_{rooms}, roster_{roster} {
  replace_sanctions(sanctions);
}

void Moderation::replace_sanctions(const std::vector<store::Sanction>& sanctions) {
  sanctions_.clear();
  for (const auto& sanction : sanctions) {
    sanctions_[{sanction.person, sanction.kind}] = sanction;
    // They may have come here while another node was banning them.
    const auto present =
        sanction.kind == SanctionKind::ban ? roster_.find(sanction.person) : nullptr;
    if (present &&
        !check_ban({.person = sanction.person, .role = present->role(), .member = true}, "")) {
      carry_out(sanction.person, {Penalty::ban, sanction.reason, sanction.until});
    }
  }
}

const store::Sanction* Moderation::in_force(const Key& key) const {
  const auto found = sanctions_.find(key);
  if (found == sanctions_.end() || found->second.until.value_or(Time::max()) <= now()) {
    return nullptr;
  }
  return &found->second;
}

std::vector<store::Sanction> Moderation::sanctions() const {
  std::vector<store::Sanction> current;
  for (const auto& [key, sanction] : sanctions_) {
    if (in_force(key) != nullptr) current.push_back(sanction);
  }
  return current;
}

Outcome<> Moderation::check_ban(const Visitor& visitor, const std::string& address) const {
  // An absent admin's role isn't known, so a moderator could otherwise lock them out.
  if (visitor.role == Role::admin) return {};
  const auto* ban = in_force({visitor.person, SanctionKind::ban});
  if (!visitor.member && visitor.role == Role::visitor) {
    for (const auto& [key, sanction] : sanctions_) {
      if (ban == nullptr && sanction.address == address) ban = in_force(key);
    }
  }
  if (ban == nullptr) return {};
  return refused(ErrorCode::banned,
                 with_reason("You are banned " + ending(ban->until), ban->reason));
}

Outcome<> Moderation::check_mute(const std::string& person) const {
  const auto* mute = in_force({person, SanctionKind::mute});
  if (mute == nullptr) return {};
  return refused(ErrorCode::muted,
                 with_reason("You are muted " + ending(mute->until), mute->reason));
}

Async<Outcome<store::Person>> Moderation::target(const Visitor& actor, Permission permission,
                                                 const std::string& person) {
  if (const auto allowed = check_permission(actor, permission); !allowed)
    co_return refused(allowed);
  const auto stored = co_await services_.storage.person(person);
  if (!stored) co_return refused(stored);

  const auto present = roster_.find(person);
  // A member can be banned, or given a role, before their first visit.
  if (!present && !*stored && !is_member(person)) {
    co_return refused(ErrorCode::no_player, "Nobody has that id.");
  }
  auto found = present ? present->person : stored->value_or(store::Person{person});
  const auto below = check_rank(actor, person, present ? present->role() : found.role);
  if (!below) co_return refused(below);
  co_return found;
}

Async<Outcome<>> Moderation::record(const store::AuditEntry& act) {
  const auto saved =
      co_await services_.storage.call([&](store::Store& store) { return store.save_audit(act); });
  if (saved) log_act(act);
  co_return saved;
}

void Moderation::carry_out(const std::string& person, const protocol::Sanctioned& notice) {
  const auto presence = roster_.find(person);
  if (!presence) return;
  presence->tell({{}, notice});
  if (notice.action == Penalty::kick || notice.action == Penalty::ban) {
    roster_.remove(presence, protocol::LeaveReason::removed);
  }
}

Async<Outcome<>> Moderation::impose(Visitor actor, std::string person, protocol::Measure measure) {
  if (measure.action == Penalty::unmute) co_return co_await lift(actor, person, SanctionKind::mute);
  const auto whom = co_await target(actor, Permission::moderate, person);
  if (!whom) co_return refused(whom);
  const auto presence = roster_.find(person);
  const bool by_address = measure.action == Penalty::ban && measure.by_address.value_or(false);
  if (!presence && (measure.action == Penalty::kick || by_address)) {
    co_return refused(ErrorCode::no_player, "That person isn't here.");
  }

  protocol::Sanctioned notice{measure.action, measure.reason.value_or("")};
  if (measure.action == Penalty::kick) {
    const auto act = act_of(actor, "kick", *whom, notice.reason);
    const auto recorded = co_await record(act);
    if (recorded) carry_out(person, notice);
    co_return recorded;
  }

  if (measure.seconds) notice.until = now() + std::chrono::seconds{*measure.seconds};
  const auto kind = measure.action == Penalty::ban ? SanctionKind::ban : SanctionKind::mute;
  store::Sanction sanction{person, whom->name, kind, notice.reason, now(), notice.until};
  if (by_address) sanction.address = presence->address;
  const auto act = act_of(actor, name_of(measure.action), *whom,
                          with_reason(ending(notice.until), notice.reason));
  const auto saved = co_await services_.storage.call(
      [&](store::Store& store) { return store.save_sanction(sanction, act); });
  if (!saved) co_return saved;
  log_act(act);
  sanctions_[{person, kind}] = std::move(sanction);
  carry_out(person, notice);
  co_return saved;
}

Async<Outcome<>> Moderation::lift(Visitor actor, std::string person, SanctionKind kind) {
  auto whom = co_await target(actor, Permission::moderate, person);
  // A sanction outlasts the erasure of its person.
  if (!whom && whom.error().code == ErrorCode::no_player && sanctions_.contains({person, kind})) {
    whom = store::Person{person};
  }
  if (!whom) co_return refused(whom);

  const auto act = act_of(actor, kind == SanctionKind::ban ? "unban" : "unmute", *whom);
  const auto lifted = co_await services_.storage.call(
      [&](store::Store& store) { return store.lift_sanction(person, kind, act); });
  if (!lifted) co_return lifted;
  log_act(act);
  sanctions_.erase({person, kind});
  if (kind == SanctionKind::mute) carry_out(person, {Penalty::unmute});
  co_return lifted;
}

Async<Outcome<>> Moderation::grant(Visitor actor, std::string person, Role role) {
  auto whom = co_await target(actor, Permission::administer, person);
  if (!whom) co_return refused(whom);
  whom->role = role;
  const auto act = act_of(actor, "role", *whom, std::string{name_of(role)});
  const auto saved = co_await services_.storage.call([&](store::Store& store) {
    return store.save_audit(act).and_then([&] { return store.save_people({&*whom, 1}); });
  });
  if (!saved) co_return saved;
  log_act(act);

  if (const auto presence = roster_.find(person)) {
    presence->person.role = role;
    roster_.save(*presence);
    presence->post([id = presence->id, identity = presence->identity()](LiveRoom& live) {
      live.apply([&](world::Room& room, Time time) { return room.identify(time, id, identity); });
    });
  }
  co_return saved;
}

Async<Outcome<>> Moderation::erase(Visitor actor, std::string person) {
  auto whom = co_await target(actor, Permission::administer, person);
  if (!whom) co_return refused(whom);
  if (const auto presence = roster_.find(person)) {
    presence->erased = true;
    roster_.remove(presence, protocol::LeaveReason::removed);
  }
  // The rooms go first, so that none stores a line of theirs afterwards.
  co_await forget_lines(person);
  if (services_.cluster != nullptr) co_await services_.cluster->forget_lines(person);
  const auto erased = co_await services_.storage.erase_person(person);
  if (!erased) co_return erased;
  for (auto& [key, sanction] : sanctions_) {
    if (key.first == person) sanction.name.clear();
  }
  whom->name.clear();
  const auto act = act_of(actor, "erase", *whom);
  co_return co_await record(act);
}

Async<> Moderation::forget_lines(std::string person) {
  const auto rooms = rooms_.all();
  for (const auto& [id, room] : rooms) {
    auto& live = *room->live;
    co_await run_on(live.strand(), [&] {
      live.apply([&](world::Room& rules, Time) {
        rules.forget(person);
        return world::Effects{};
      });
    });
  }
}

Async<Outcome<>> Moderation::announce(Visitor actor, std::string text,
                                      std::optional<std::string> room) {
  if (auto allowed = check_permission(actor, Permission::administer); !allowed) co_return allowed;
  if (room && !rooms_.find(*room)) co_return refused(rooms_.get(*room));
  auto target_room = room.value_or("");
  const auto recorded = co_await audit(actor, "announce", target_room, text);
  if (!recorded) co_return recorded;
  proclaim(text, room);
  if (services_.cluster != nullptr) co_await services_.cluster->announce(text, room);
  co_return recorded;
}

void Moderation::proclaim(const std::string& text, const std::optional<std::string>& room) {
  for (const auto& [id, entry] : rooms_.all()) {
    if (room.value_or(id) != id) continue;
    entry->live->post([text](LiveRoom& live) {
      live.publish({{{}, protocol::Announcement{text}}, world::Audience::everyone()});
    });
  }
}

Async<Outcome<>> Moderation::audit(const Visitor& actor, std::string action, std::string room,
                                   std::string detail) {
  const auto act = act_of(actor, action, store::Person{std::move(room)}, std::move(detail));
  co_return co_await record(act);
}

}  // namespace plaza::host
