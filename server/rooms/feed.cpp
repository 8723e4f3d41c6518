#include "rooms/feed.hpp"

#include <algorithm>
#include <cmath>

#include "core/prefetch.hpp"
#include "protocol/codec.hpp"
#include "protocol/compact.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::rooms {
namespace {

using Group = world::Audience::Group;

/// So many writes take about half a millisecond, which is what a click may have to wait.
constexpr std::size_t smallest_slice = 64;
/// Waking up more often than this in a sweep costs more than it saves.
constexpr std::size_t most_slices = 32;
/// Up to so many clients, handing their writes to another thread costs more than it frees.
constexpr std::size_t most_for_one_thread = 2000;
constexpr std::size_t few_clients = 16;
constexpr std::size_t large_event_bytes = 16 << 10;
/// A time this near the clock takes two bytes on the compact wire.
constexpr Millis clock_reach{7000};

bool is_talk(const protocol::EventBody& event) {
  return std::holds_alternative<protocol::Said>(event) ||
         std::holds_alternative<protocol::Sent>(event) ||
         std::holds_alternative<protocol::Announcement>(event) ||
         std::holds_alternative<protocol::Sanctioned>(event);
}

bool has_short_time(const protocol::EventBody& event) {
  return std::holds_alternative<protocol::Walked>(event) ||
         std::holds_alternative<protocol::Entered>(event);
}

}  // namespace

Feed::Client* Feed::find(PlayerId player) {
  const auto found = index_.find(player);
  return found == index_.end() ? nullptr : &clients_[found->second];
}

std::span<Feed::Client* const> Feed::gather(std::span<const PlayerId> players) {
  gathered_.clear();
  for (const auto player : players) {
    if (auto* client = find(player)) prefetch_object(*gathered_.emplace_back(client));
  }
  for (const auto* client : gathered_) prefetch_bytes(client->own.data() + client->own.size(), 1);
  return gathered_;
}

EventLog& Feed::log_of(const Client& client) {
  return logs_[static_cast<std::size_t>(client.delivery.encoding)];
}

void Feed::count(const Client& client, int more) {
  (client.sees_all ? log_of(client).readers : seeing_less_) += more;
  if (!client.delivery.looking) unwatched_ += more;
}

void Feed::subscribe(PlayerId player, std::shared_ptr<ClientSink> sink, Delivery delivery,
                     bool sees_all) {
  unsubscribe(player);
  index_[player] = clients_.size();
  auto& client = clients_.emplace_back(Client{
      .player = player, .sink = std::move(sink), .delivery = delivery, .sees_all = sees_all});
  client.cursor = log_of(client).end();
  count(client, 1);
  if (delivery.encoding == Encoding::compact) protocol::write_basis(client.own, basis_);
}

void Feed::unsubscribe(PlayerId player) {
  auto* client = find(player);
  if (client == nullptr) return;
  flush(*client);
  count(*client, -1);

  // The last client takes its place, which the sweep may have passed already.
  flush(clients_.back());
  index_[clients_.back().player] = index_[player];
  std::swap(*client, clients_.back());
  clients_.pop_back();
  index_.erase(player);
}

void Feed::set_looking(PlayerId player, bool looking) {
  auto* client = find(player);
  if (client == nullptr) return;
  count(*client, -1);
  client->delivery.looking = looking;
  count(*client, 1);
}

void Feed::catch_up(Client& client) {
  if (!client.sees_all) return;
  const auto& log = log_of(client);
  client.own += log.from(std::exchange(client.cursor, log.end()));
}

void Feed::expect_speed(double tiles_a_second) { speed_ = std::llround(1000 * tiles_a_second); }

void Feed::renew_basis(Time now) {
  if (now < basis_.clock + clock_reach && speed_ == basis_.speed) return;
  basis_ = {now + clock_reach, speed_};
  std::string record;
  protocol::write_basis(record, basis_);
  auto& log = logs_[static_cast<std::size_t>(Encoding::compact)];
  if (log.readers > 0) log.bytes += record;
  if (seeing_less_ == 0) return;
  for (auto& client : clients_) {
    if (!client.sees_all && client.delivery.encoding == Encoding::compact) client.own += record;
  }
}

void Feed::add_to_logs(EncodedEvent& event, const std::vector<PlayerId>& except) {
  for (const auto player : except) {
    auto* client = find(player);
    if (client == nullptr || !client->sees_all) continue;
    catch_up(*client);
    client->cursor += static_cast<EventLog::Offset>(event.in(client->delivery.encoding).size());
  }
  for (std::size_t i = 0; i < logs_.size(); ++i) {
    if (logs_[i].readers > 0) logs_[i].bytes += event.in(static_cast<Encoding>(i));
  }
  news_ = true;
}

void Feed::send_to_all(const protocol::Event& event) {
  const auto frame = std::make_shared<const std::string>(protocol::frame_of(event));
  for (auto& client : clients_) {
    flush(client);
    client.sink->send({.parts = {*frame}, .shared = frame});
  }
}

void Feed::publish(const world::Notice& notice, Time now) {
  const auto& [group, also, except, to_back_ends] = notice.audience;
  count_event(notice.event);
  if (has_short_time(notice.event.body)) renew_basis(now);
  event_.reset(notice.event, basis_);
  if (group == Group::everyone && except.empty() &&
      event_.in(Encoding::json).size() > large_event_bytes) {
    event_.reset(notice.event, basis_);  // Frees the bytes.
    return send_to_all(notice.event);
  }

  const bool talk = is_talk(notice.event.body);
  const auto add_to_own = [&, &except = except](Client& client) {
    if (std::ranges::find(except, client.player) != except.end()) return;
    catch_up(client);
    client.own += event_.in(client.delivery.encoding);
    client.has_talk |= talk;
    news_ |= client.player != notice.asker;
  };
  if (group != Group::nobody) add_to_logs(event_, except);
  if (group != Group::nobody && talk) full_sweep_due_ = now;
  if (group == Group::everyone && seeing_less_ > 0) {
    for (auto& client : clients_) {
      if (!client.sees_all) add_to_own(client);
    }
  }
  for (auto* client : gather({also.data(), also.size()})) add_to_own(*client);
  if (news_ && !full_sweep_due_) full_sweep_due_ = now + unwatched_interval;
}

void Feed::flush(PlayerId player) {
  if (auto* client = find(player)) flush(*client);
}

void Feed::flush(Client& client, bool hold) {
  Frame frame{client.delivery.encoding, {"", client.own, "", ""}};
  auto& [open, own, logged, close] = frame.parts;
  const auto& log = log_of(client);
  if (client.sees_all) logged = log.from(std::exchange(client.cursor, log.end()));
  if (own.empty() && logged.empty()) return;
  if (frame.encoding == Encoding::json) {
    (own.empty() ? logged : own).remove_prefix(1);  // The first event needs no comma.
    open = "[";
    close = "]";
  }
  if (hold) {
    client.sink->hold(frame);
    holding_.push_back(client.sink);
  } else {
    client.sink->send(frame);
  }
  telemetry::observe_flush(open.size() + own.size() + logged.size() + close.size());
  empty_out(client.own);
  client.has_talk = false;
}

std::size_t Feed::slice() const {
  return std::max(smallest_slice, (clients_.size() + most_slices - 1) / most_slices);
}

Time Feed::next_slice_due() const {
  const auto done = std::min(sweep_->next_client + slice(), clients_.size());
  return sweep_->start + sweep_->length * static_cast<std::int64_t>(done) /
                             std::max<std::int64_t>(std::ssize(clients_), 1);
}

std::optional<Time> Feed::due(Time now) {
  if (!sweep_ && (news_ || is_full_sweep_due(now))) {
    // In a crowd a short lull is chance, and one event isn't worth a write to each.
    const bool quiet = now >= last_swept_ + interval_ * (clients_.size() > few_clients ? 3 : 1);
    sweep_ = {.start = now, .length = quiet ? Millis{0} : interval_};
  }
  return sweep_ ? next_slice_due() : full_sweep_due_;
}

void Feed::begin_sweep(Time now) {
  news_ = false;
  sweep_->is_full = unwatched_ == 0 || is_full_sweep_due(now);
  if (sweep_->is_full) full_sweep_due_.reset();
  std::ranges::transform(logs_, sweep_->log_ends.begin(), &EventLog::end);
}

void Feed::end_sweep(Time now) {
  for (std::size_t i = 0; sweep_->is_full && i < logs_.size(); ++i) {
    logs_[i].drop_before(sweep_->log_ends.at(i));
  }
  last_swept_ = now;
  sweep_.reset();
}

std::optional<Time> Feed::sweep(Time now) {
  if (const auto at = due(now); !at || now < *at) return at;

  if (sweep_->next_client == 0) begin_sweep(now);
  const auto end = std::min(sweep_->next_client + slice(), clients_.size());
  const bool hold = clients_.size() > most_for_one_thread;
  const bool for_all = sweep_->is_full || is_full_sweep_due(now);
  for (auto& next = sweep_->next_client; next < end; ++next) {
    // A sink must have arrived before it can ask for what lies behind it.
    if (next + 4 < end) prefetch_bytes(clients_[next + 4].sink.get(), 48);
    if (next + 2 < end) {
      const auto& soon = clients_[next + 2];
      soon.sink->prefetch();
      prefetch_bytes(soon.own.data(), std::min<std::size_t>(soon.own.size(), 512));
    }
    auto& client = clients_[next];
    if (for_all || client.delivery.looking || client.has_talk) flush(client, hold);
  }
  if (end == clients_.size()) end_sweep(now);
  return due(now);
}

}  // namespace plaza::rooms
