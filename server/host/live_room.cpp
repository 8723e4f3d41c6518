#include "host/live_room.hpp"

#include "telemetry/metrics.hpp"

namespace plaza::host {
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

std::optional<Time> earlier(std::optional<Time> a, std::optional<Time> b) {
  return a && (!b || *a < *b) ? a : b;
}

}  // namespace

LiveRoom::LiveRoom(Services& services, const RoomReports& reports,
                   std::shared_ptr<const Layout> layout, std::vector<world::Remark> history)
    : services_{services},
      reports_{reports},
      strand_{services.loop},
      writer_{services.loop},
      timer_{strand_},
      layout_{std::move(layout)},
      room_{layout_->plan, layout_->snapshot, std::move(history)},
      feed_{to_millis(services.settings.flush)} {}

void LiveRoom::post(std::function<void(LiveRoom&)> task) {
  strand_.hand_on([self = shared_from_this(), task = std::move(task)] { task(*self); });
}

Tile LiveRoom::enter(world::Newcomer newcomer, Socket socket, protocol::RequestId re) {
  const auto player = newcomer.id;
  carry_out(room_.enter(now(), std::move(newcomer)));
  if (socket.link) {
    sockets_[player] = std::move(socket);
    welcome(player, re);
  }
  schedule();
  return layout_->to_tiled(room_.players().at(player).walk.goal());
}

void LiveRoom::resume(PlayerId player, std::optional<int> sight, Socket socket,
                      protocol::RequestId re) {
  carry_out(room_.resume(now(), player, sight));
  sockets_[player] = std::move(socket);
  welcome(player, re);
  schedule();
}

void LiveRoom::welcome(PlayerId player, protocol::RequestId re) {
  if (closed_) return;
  const auto& socket = sockets_.at(player);
  auto welcome = room_.welcome(player);
  welcome.resume = socket.resume;
  welcome.token = socket.token;
  welcome.limits = limits_on_wire(services_.settings);
  feed_.subscribe(player, socket.link, !welcome.sight);
  const auto json = layout_->welcome_json(re, std::move(welcome));
  socket.link->send(std::array<std::string_view, 3>{"[", json, "]"});
}

void LiveRoom::disconnect(PlayerId player) {
  feed_.unsubscribe(player);
  sockets_.erase(player);
}

std::optional<Tile> LiveRoom::leave(PlayerId player, protocol::LeaveReason reason) {
  if (!room_.players().contains(player)) return std::nullopt;
  const Tile tile = whereabouts_of(room_.players().at(player)).tile;
  carry_out(room_.leave(now(), player, reason));
  disconnect(player);
  schedule();
  return tile;
}

void LiveRoom::apply(const std::function<world::Effects(world::Room&, Time)>& change) {
  carry_out(change(room_, now()));
  schedule();
}

void LiveRoom::publish(world::Notice notice) {
  auto effects = room_.advance(now());
  effects.notices.push_back(std::move(notice));
  carry_out(std::move(effects));
  schedule();
}

void LiveRoom::edit(std::shared_ptr<const Layout> layout, std::vector<protocol::EditedTile> tiles) {
  const telemetry::Stopwatch stopwatch{telemetry::Timing::edit_hold};
  // Freeing a large grid takes a while too.
  services_.editor.post([old = std::exchange(layout_, std::move(layout))] {});
  carry_out(room_.edit(now(), layout_->snapshot, std::move(tiles)));
  schedule();
}

void LiveRoom::rebuild(std::shared_ptr<const Layout> layout) {
  carry_out(room_.advance(now()));
  const Tile shift = layout->from_tiled(layout_->to_tiled({0, 0}));
  layout_ = std::move(layout);
  auto effects = room_.rebuild(layout_->plan, layout_->snapshot, shift);
  for (const auto& [player, socket] : sockets_) welcome(player, {});
  carry_out(std::move(effects));
  schedule();
}

void LiveRoom::use_tables(std::shared_ptr<const Layout> layout) {
  layout_ = std::move(layout);
  room_.use_tables(layout_->snapshot);
}

std::vector<Whereabouts> LiveRoom::close() {
  closed_ = true;
  timer_.cancel();
  std::vector<Whereabouts> everyone;
  everyone.reserve(room_.players().size());
  for (const auto& [id, player] : room_.players()) everyone.push_back(whereabouts_of(player));
  // Leaving cancels their searches, and answers those moves. Nobody is told who left.
  for (const auto& [player, tile] : everyone) {
    for (const auto& notice : room_.leave(now(), player, protocol::LeaveReason::left).notices) {
      if (notice.asker) feed_.publish(notice);
    }
    feed_.unsubscribe(player);
  }
  return everyone;
}

void LiveRoom::carry_out(world::Effects effects) {
  for (auto& job : effects.searches) start_search(std::move(job));
  for (const auto& notice : effects.notices) {
    feed_.publish(notice);
    const auto* walked = std::get_if<protocol::Walked>(&notice.event.body);
    if (walked != nullptr) walkers_.add(walked->player, now());
  }
  for (const auto& notice : effects.notices) {
    if (notice.asker) feed_.flush(*notice.asker);
  }
  for (auto& door : effects.doors) {
    services_.lobby.post([&reports = reports_, room = layout_->id, door = std::move(door)] {
      reports.door_reached(room, door);
    });
  }
  if (services_.settings.keep_chat_hours == 0) return;
  for (auto& [person, line] : effects.remarks) {
    services_.storage.save(store::ChatLine{layout_->id, std::move(person), std::move(line.name),
                                           std::move(line.text), line.at});
  }
}

void LiveRoom::start_search(world::SearchJob job) {
  auto done = [self = shared_from_this(), player = job.player,
               ticket = job.ticket](nav::Result result) {
    self->strand_.post([self, player, ticket, result = std::move(result)]() mutable {
      self->carry_out(self->room_.searched(now(), player, ticket, std::move(result)));
      self->schedule();
    });
  };
  services_.searches.submit(searches_, std::move(job), std::move(done));
}

void LiveRoom::schedule() {
  if (closed_) return;
  const auto at = earlier(feed_.due(now()), earlier(room_.next_deadline(), walkers_.due()));
  // A timer that is set too early does no harm, and setting one costs a system call.
  if (!at || (wakes_at_ && *wakes_at_ <= *at)) return;
  wakes_at_ = at;
  timer_.set(*at, [self = shared_from_this()] { self->wake(); });
}

void LiveRoom::wake() {
  wakes_at_.reset();
  const auto time = now();
  carry_out(room_.advance(time));
  // Only the timer sweeps, so in a room that can't keep up, clicks still go first.
  feed_.sweep(time);
  if (auto links = feed_.take_holding(); !links.empty()) {
    writer_.post([links = std::move(links)] {
      for (const auto& link : links) link->release();
    });
  }
  if (walkers_.due().value_or(Time::max()) <= time) report(time);
  schedule();
}

void LiveRoom::report(Time time) {
  std::vector<Whereabouts> moved;
  for (const auto id : walkers_.take_batch(time)) {
    const auto player = room_.players().find(id);
    if (player == room_.players().end()) continue;
    moved.push_back(whereabouts_of(player->second));
    if (player->second.walk.end() > time) walkers_.add(id, time);
  }
  services_.lobby.post([&reports = reports_, room = layout_->id, moved = std::move(moved)] {
    reports.moved(room, moved);
  });
}

Whereabouts LiveRoom::whereabouts_of(const world::Player& player) const {
  return {player.id, layout_->to_tiled(player.tile(now()))};
}

}  // namespace plaza::host
