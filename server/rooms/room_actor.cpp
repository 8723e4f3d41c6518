#include "rooms/room_actor.hpp"

#include "identity/secrets.hpp"
#include "protocol/codec.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::rooms {
namespace {

protocol::Limits limits_on_wire(const settings::Settings& settings) {
  const auto& limits = settings.limits;
  const auto whole = [](std::size_t number) { return static_cast<std::int64_t>(number); };
  return {.message_bytes = whole(limits.message_bytes),
          .moves_per_second = limits.moves_per_second,
          .messages_per_second = limits.moves_per_second > 0 ? limits.messages_per_second : 0,
          .chat_per_minute = limits.chat_per_minute,
          .backlog_bytes = whole(limits.backlog_bytes),
          .resume_seconds = settings.resume.count(),
          .connections = whole(limits.connections),
          .connections_per_address = whole(limits.connections_per_address),
          .handshake_seconds = limits.handshake.count(),
          .join_seconds = limits.join.count(),
          .silence_seconds = limits.silence.count(),
          .header_bytes = whole(limits.header_bytes),
          .queued_searches = whole(limits.queued_searches),
          .joins_per_second = limits.connections_per_address > 0 ? limits.joins_per_second : 0};
}

/// At random, so that no two rooms' characters are likely to share an id.
PlayerId last_character() {
  constexpr int digits = 10;
  return PlayerId{world::Room::character_ids +
                  std::stoll(identity::random_secret().substr(0, digits), nullptr, 16)};
}

std::optional<Time> earlier(std::optional<Time> a, std::optional<Time> b) {
  return a && (!b || *a < *b) ? a : b;
}

}  // namespace

RoomActor::RoomActor(ActorServices& services, DefinitionPtr definition,
                     const world::Heat::Sparse& heat)
    : services_{services},
      strand_{services.control.runtime()},
      writer_{services.control.runtime()},
      definition_{std::move(definition)},
      room_{definition_->plan, definition_->snapshot, heat, last_character()},
      feed_{to_millis(services.settings.flush)} {}

void RoomActor::handle(command::Enter& enter) {
  const auto player = enter.newcomer.id;
  // A walk that it begins comes back from the pool, and so after the welcome.
  carry_out(room_.enter(now(), std::move(enter.newcomer)));
  addresses_[player] = std::move(enter.address);
  if (enter.client) {
    clients_[player] = std::move(*enter.client);
    welcome(player, enter.re);
  }
  report({whereabouts_of(room_.players().at(player))});
}

bool RoomActor::handle(command::HoldTile& hold) {
  bool held = false;
  carry_out(room_.hold_tile(now(), hold.newcomer, held));
  return held;
}

void RoomActor::handle(command::ReleaseTile& release) { room_.release_tile(release.player); }

void RoomActor::handle(command::Resume& resume) {
  if (!room_.players().contains(resume.player)) return;
  carry_out(room_.identify(now(), resume.player, std::move(resume.identity)));
  carry_out(room_.resume(now(), resume.player, resume.sight));
  addresses_[resume.player] = std::move(resume.address);
  clients_[resume.player] = std::move(resume.client);
  welcome(resume.player, resume.re, true);
  carry_out(room_.repeat_call(now(), resume.player));
}

void RoomActor::handle(command::Disconnect& disconnect) {
  this->disconnect(disconnect.player, disconnect.code);
}

void RoomActor::handle(command::Look& look) {
  const auto client = clients_.find(look.player);
  if (client == clients_.end()) return;
  client->second.delivery.looking = look.looking;
  feed_.set_looking(look.player, look.looking);
  carry_out({{{{look.re, protocol::Done{}}, world::Audience::only(look.player), look.player}}});
}

command::Leave::Reply RoomActor::handle(command::Leave& leave) {
  const auto player = room_.players().find(leave.player);
  if (player == room_.players().end()) return {};
  command::Leave::Reply reply{whereabouts_of(player->second).tile, player->second.heard};
  reply.game = player->second.game;
  carry_out(room_.leave(now(), leave.player, leave.reason, &reply.journey));
  disconnect(leave.player, leave.code);
  addresses_.erase(leave.player);
  return reply;
}

void RoomActor::handle(command::RefuseDoor& refusal) {
  carry_out(room_.refuse_door(now(), refusal.player, refusal.error));
}

void RoomActor::handle(command::Identify& identify) {
  auto& [player, identity, cause, re] = identify;
  switch (cause) {
    case command::Identify::Cause::role:
      return carry_out(room_.identify(now(), player, std::move(identity)));
    case command::Identify::Cause::profile:
      return carry_out(room_.change_profile(now(), player, re, std::move(identity)));
    case command::Identify::Cause::blocks:
      return carry_out(room_.change_blocks(now(), player, re, std::move(identity)));
    case command::Identify::Cause::voice:
      return carry_out(room_.change_voice(now(), player, re, identity.takes_calls));
  }
}

void RoomActor::handle(command::Whisper& whisper) {
  carry_out(room_.whisper_to(now(), whisper.player, std::move(whisper.remark)));
}

void RoomActor::handle(command::Tell& tell) {
  using world::Audience;
  auto effects = room_.advance(now());
  effects.notices.push_back({{{}, std::move(tell.event)},
                             tell.player ? Audience::only(*tell.player) : Audience::everyone(),
                             tell.player});
  carry_out(std::move(effects));
}

void RoomActor::handle(command::Forget& forget) { carry_out(room_.forget(now(), forget.player)); }

void RoomActor::handle(command::Recall& recall) { room_.recall(std::move(recall.history)); }

Nothing RoomActor::handle(command::Edit& edit) {
  const telemetry::Stopwatch stopwatch{telemetry::Timing::edit_hold};
  services_.disposer.post([old = std::exchange(definition_, std::move(edit.definition))] {});
  carry_out(room_.edit(now(), definition_->snapshot, std::move(edit.tiles)));
  return {};
}

void RoomActor::handle(command::Rebuild& rebuild) {
  carry_out(room_.advance(now()));
  const auto before = std::exchange(definition_, std::move(rebuild.definition));
  // A welcome is large, so it is sent only if clients need a new picture of the room.
  if (definition_->is_walked_like(*before)) {
    room_.use_tables(definition_->snapshot);
    carry_out(room_.use_plan(now(), definition_->plan));
    const auto& name = definition_->settings.name;
    if (name == before->settings.name) return;
    return carry_out({{{{{}, protocol::Renamed{name}}, world::Audience::everyone()}}});
  }
  const Tile shift = definition_->from_tiled(before->to_tiled({0, 0}));
  auto effects = room_.rebuild(definition_->plan, definition_->snapshot, shift);
  for (const auto& [player, client] : clients_) welcome(player, {});
  for (const auto id : back_ends_.all()) welcome_back_end(id, {});
  carry_out(std::move(effects));
}

void RoomActor::handle(command::UseTables& tables) {
  definition_ = std::move(tables.definition);
  room_.use_tables(definition_->snapshot);
}

void RoomActor::handle(command::UseChatRules& chat) { room_.use_chat_rules(std::move(chat.rules)); }

void RoomActor::handle(command::UseBots& bots) { room_.use_bots(bots.count); }

command::Close::Reply RoomActor::handle(command::Close& /*close*/) {
  closed_ = true;
  timer_.cancel();
  std::vector<Whereabouts> everyone;
  everyone.reserve(room_.players().size());
  for (const auto& [id, player] : room_.players()) {
    if (!player.is_character) everyone.push_back(whereabouts_of(player));
  }
  // Leaving cancels their searches, and answers those moves. Calls go on after a restart.
  for (const auto& [player, tile] : everyone) {
    for (const auto& notice : room_.leave(now(), player, protocol::LeaveReason::left).notices) {
      const auto& [re, body] = notice.event;
      if (notice.asker && std::holds_alternative<Error>(body) && !protocol::is_from_back_end(re))
        feed_.publish(notice, now());
    }
    disconnect(player, std::nullopt);
  }
  return everyone;
}

command::ListPlayers::Reply RoomActor::handle(command::ListPlayers& /*list*/) {
  command::ListPlayers::Reply players;
  for (const auto& [id, player] : room_.players()) {
    players.push_back({player.on_wire(), player.identity.person, clients_.contains(id)});
  }
  std::ranges::sort(players, {}, [](const auto& seen) { return seen.player.id; });
  return players;
}

world::Heard RoomActor::handle(command::GetHeard& get) {
  const auto player = room_.players().find(get.player);
  return player == room_.players().end() ? world::Heard{} : player->second.heard;
}

command::GetFooting::Reply RoomActor::handle(command::GetFooting& get) {
  return room_.footing_of(get.player, now());
}

world::Heat RoomActor::handle(command::GetHeat& /*get*/) { return room_.heat(now()); }

void RoomActor::welcome(PlayerId player, protocol::RequestId re, bool with_whispers) {
  const auto& client = clients_.at(player);
  auto welcome = room_.welcome(player, with_whispers);
  const auto& person = room_.players().at(player).identity.person;
  welcome.resume = *client.resume;
  if (identity::is_guest(person)) welcome.token = services_.tokens.guest_token(person);
  complete(welcome);
  welcome.voice = services_.settings.voice.offer();
  if (definition_->summary->is_owned_by(person)) welcome.room.yours = true;
  feed_.subscribe(player, client.sink, client.delivery, !welcome.sight);
  send_welcome(*client.sink, re, std::move(welcome));
}

void RoomActor::complete(protocol::Welcome& welcome) const {
  welcome.room = definition_->on_wire();
  const auto& copy = definition_->stored.copy;
  if (copy && !copy->home.empty()) welcome.room.home = copy->home;
  welcome.limits = limits_on_wire(services_.settings);
}

void RoomActor::disconnect(PlayerId player, std::optional<CloseCode> code) {
  feed_.unsubscribe(player);
  const auto client = clients_.extract(player);
  if (client && code) client.mapped().sink->close(*code);
}

void RoomActor::carry_out(world::Effects effects) {
  for (auto& job : effects.searches) start_search(std::move(job));
  const auto time = now();
  // Before the answers, which a back end may act on through another route.
  for (auto& report : effects.reports) {
    const auto* transfer = std::get_if<world::Transfer>(&report);
    const auto asker = transfer == nullptr ? 0 : back_ends_.holder_of(transfer->re);
    services_.control.post([&services = services_, room = definition_->ref,
                            report = std::move(report),
                            asker] { services.report(room, report, asker); });
  }
  feed_.expect_speed(definition_->settings.speed);
  for (auto& notice : effects.notices) {
    add_credentials(notice);
    back_ends_.publish(notice);
    const auto& [group, also, except, to_back_ends] = notice.audience;
    if (group != world::Audience::Group::nobody || !also.empty()) feed_.publish(notice, time);
    const auto* walked = std::get_if<protocol::Walked>(&notice.event.body);
    if (walked != nullptr && number_of(walked->player) < world::Room::character_ids)
      unsaved_.add(walked->player, time);
  }
  for (const auto& notice : effects.notices) {
    if (notice.asker) feed_.flush(*notice.asker);
  }
  for (auto& door : effects.doors) {
    services_.control.post(
        [&services = services_, room = definition_->ref, door = std::move(door)] {
          services.listener->door_reached(room, door);
        });
  }
  for (auto& request : effects.routes) {
    services_.control.post([&services = services_, room = definition_->ref,
                            request = std::move(request)] { services.find_route(room, request); });
  }
  for (const auto& remark : effects.remarks) save(remark);
  room_.recycle(std::move(effects));
}

void RoomActor::save(const world::Remark& remark) {
  if (services_.settings.keep_chat_hours == 0) return;
  const auto& line = remark.line;
  services_.storage.defer([&](store::Batch& batch) {
    batch.chat.push_back(
        {definition_->ref, remark.person, line.player, line.name, line.text, line.at});
  });
}

void RoomActor::schedule() {
  back_ends_.flush();
  if (closed_) return;
  const auto at = earlier(earlier(feed_.due(now()), earlier(abandoned_at_, retry_held_at_)),
                          earlier(room_.next_deadline(), unsaved_.due()));
  // A timer that is set too early does no harm, and setting one costs a system call.
  if (!at || (wakes_at_ && *wakes_at_ <= *at)) return;
  wakes_at_ = at;
  timer_.set(*at, [self = shared_from_this()] { self->wake(); });
}

void RoomActor::wake() {
  wakes_at_.reset();
  const auto time = now();
  carry_out(room_.advance(time));
  if (abandoned_at_.value_or(Time::max()) <= time) {
    abandoned_at_.reset();
    carry_out(room_.abandon_game(time));
  }
  if (retry_held_at_.value_or(Time::max()) <= time) retry_held_searches();
  back_ends_.flush();
  // Only the timer sweeps, so in a room that can't keep up, clicks still go first.
  feed_.sweep(time);
  if (auto sinks = feed_.take_holding(); !sinks.empty()) {
    writer_.post([sinks = std::move(sinks)] {
      for (std::size_t i = 0; i < sinks.size(); ++i) {
        if (i + 1 < sinks.size()) sinks[i + 1]->prefetch();
        sinks[i]->release();
      }
    });
  }
  if (unsaved_.due().value_or(Time::max()) <= time) report_unsaved(time);
  schedule();
}

void RoomActor::report_unsaved(Time time) {
  std::vector<Whereabouts> moved;
  for (const auto id : unsaved_.take_batch(time)) {
    const auto player = room_.players().find(id);
    if (player == room_.players().end()) continue;
    moved.push_back(whereabouts_of(player->second));
    if (player->second.walk.end() > time) unsaved_.add(id, time);
  }
  report(std::move(moved));
}

void RoomActor::report(std::vector<Whereabouts> moved) {
  services_.control.post([&services = services_, room = definition_->ref,
                          moved = std::move(moved)] { services.listener->moved(room, moved); });
}

Whereabouts RoomActor::whereabouts_of(const world::Player& player) const {
  return {player.id, definition_->to_tiled(player.tile(now()))};
}

}  // namespace plaza::rooms
