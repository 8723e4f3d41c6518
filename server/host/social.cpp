#include "host/social.hpp"

#include "host/cluster.hpp"

namespace plaza::host {
namespace {

constexpr std::size_t most_blocks = 500;
/// A report is stored for good, and a visit costs its room a welcome.
constexpr Rate report_rate{1.0 / 60, 5};
constexpr Rate visit_rate{1, 20};

template <class... Requests>
bool is_one_of(const protocol::RequestBody& request) {
  return (std::holds_alternative<Requests>(request) || ...);
}

}  // namespace

Outcome<> Social::check_voice(Presence& player, const protocol::RequestBody& request) const {
  using namespace protocol;
  if (is_one_of<Say, Whisper, Emote, Typing, Profile>(request) && player.role() != Role::admin) {
    if (auto free = moderation_.check_mute(player.person.id); !free) return free;
  }
  const double per_minute = services_.settings.limits.chat_per_minute;
  if (is_one_of<Say, Whisper, Emote, Profile, Report>(request) &&
      !player.chat.take({per_minute / 60, per_minute / 6}, now())) {
    return refused(ErrorCode::rate_limited, "You are talking too fast. Wait a moment.");
  }
  if (is_one_of<Report>(request) && per_minute > 0 && !player.reports.take(report_rate, now())) {
    return refused(ErrorCode::rate_limited, "You have made many reports. Wait a minute.");
  }
  if (is_one_of<Visit>(request) && services_.settings.limits.moves_per_second > 0 &&
      !player.visits.take(visit_rate, now())) {
    return refused(ErrorCode::rate_limited, "You are changing rooms too fast. Wait a moment.");
  }
  return {};
}

Outcome<Roster::PresencePtr> Social::someone_else(const Presence& player, PlayerId other) const {
  auto found = roster_.find(other);
  if (!found) return refused(ErrorCode::no_player, "That player isn't here any more.");
  if (other == player.id) return refused(ErrorCode::no_player, "That player is you.");
  return found;
}

Outcome<> Social::whisper(Presence& player, Re re, const protocol::Whisper& whisper) {
  const auto listener = someone_else(player, whisper.player);
  if (!listener) return refused(listener);
  const world::Remark remark{player.person.id,
                             {player.id, player.person.name, whisper.text, protocol::Scope::whisper,
                              now(), whisper.player}};
  // The speaker doesn't learn whether they are blocked.
  player.tell({re, protocol::Said{remark.line}});
  (*listener)->post([remark, to = whisper.player](LiveRoom& live) {
    live.apply([&](world::Room& room, Time time) { return room.whisper_to(time, to, remark); });
  });
  return {};
}

Outcome<> Social::change_profile(Presence& player, Re re, const protocol::Profile& profile) {
  auto& person = player.person;
  if (player.passport.name && profile.name.value_or(person.name) != person.name) {
    return refused(ErrorCode::forbidden, "Your name comes from the site that signed you in.");
  }
  person.name = profile.name.value_or(person.name);
  person.look = profile.look.value_or(person.look);
  roster_.save(player);
  player.post([re, id = player.id, identity = player.identity()](LiveRoom& live) {
    live.apply(
        [&](world::Room& room, Time time) { return room.change_profile(time, id, re, identity); });
  });
  return {};
}

Outcome<> Social::block(Presence& player, Re re, const protocol::Block& block,
                        const Roster::PresencePtr& far) {
  const auto other = far ? far : someone_else(player, block.player);
  if (!other) return refused(other);
  auto& blocked = player.person.blocked;
  std::erase(blocked, (*other)->person.id);
  if (block.blocked) blocked.push_back((*other)->person.id);
  // Blocking must always work, so the oldest block gives way.
  if (blocked.size() > most_blocks) blocked.erase(blocked.begin());
  roster_.save(player);
  player.post([re, id = player.id, identity = player.identity()](LiveRoom& live) {
    live.apply(
        [&](world::Room& room, Time time) { return room.change_blocks(time, id, re, identity); });
  });
  return {};
}

Async<Outcome<>> Social::report(Presence& player, Re re, const protocol::Report& report,
                                Roster::PresencePtr far) {
  const auto other = far ? far : someone_else(player, report.player);
  if (!other) co_return refused(other);
  store::Report record{.at = now(),
                       .room = player.room->id(),
                       .reporter = player.person.id,
                       .reporter_name = player.person.name,
                       .person = (*other)->person.id,
                       .name = (*other)->person.name,
                       .reason = report.reason};
  const auto live = player.room->live;
  const auto reporter = player.id;
  co_await run_on(live->strand(),
                  [&] { record.lines = live->rules().chat().heard_from(record.person, reporter); });
  const auto saved = co_await services_.storage.call(
      [&](store::Store& store) { return store.save_report(record); });
  if (saved) player.tell({re, protocol::Done{}});
  co_return saved;
}

Async<Outcome<>> Social::moderate(Presence& player, Re re, const protocol::Moderate& act) {
  const auto actor = player.visitor();
  if (auto allowed = check_permission(actor, Permission::moderate); !allowed) co_return allowed;
  const auto other = someone_else(player, act.player);
  if (!other) co_return refused(other);
  const auto done = co_await moderation_.impose(actor, (*other)->person.id, act.measure);
  if (!done) co_return done;
  if (services_.cluster != nullptr) co_await services_.cluster->spread_news();
  player.tell({re, protocol::Done{}});
  co_return done;
}

}  // namespace plaza::host
