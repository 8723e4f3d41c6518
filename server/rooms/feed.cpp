#include "rooms/feed.hpp"

#include <algorithm>
#include <array>

#include "protocol/codec.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::rooms {
namespace {

/// So many writes take about half a millisecond, which is what a click may have to wait.
constexpr std::size_t smallest_slice = 64;
/// Waking up more often than this in a sweep costs more than it saves.
constexpr std::size_t most_slices = 32;
/// Up to so many clients, handing their writes to another thread costs more than it frees.
constexpr std::size_t most_for_one_thread = 2000;
/// A buffer that grew beyond this, as for a welcome, is given back.
constexpr std::size_t kept_buffer = 2048;

void empty_out(std::string& buffer) {
  buffer.clear();
  if (buffer.capacity() > kept_buffer) buffer.shrink_to_fit();
}

void count_event(const protocol::Event& event) {
  telemetry::count(telemetry::Counter::events);
  if (const auto* error = std::get_if<Error>(&event.body)) {
    telemetry::count_refusal(name_of(error->code));
  }
}

}  // namespace

void send_event(ClientSink& sink, const protocol::Event& event) {
  count_event(event);
  const auto frame = protocol::frame_of(event);
  sink.send(std::array<std::string_view, 1>{frame});
}

Feed::Client* Feed::find(PlayerId player) {
  const auto found = index_.find(player);
  return found == index_.end() ? nullptr : &clients_[found->second];
}

void Feed::subscribe(PlayerId player, std::shared_ptr<ClientSink> sink, bool sees_all) {
  unsubscribe(player);
  index_[player] = clients_.size();
  clients_.push_back({player, std::move(sink), sees_all, log_end()});
  if (!sees_all) ++seeing_less_;
}

void Feed::unsubscribe(PlayerId player) {
  auto* client = find(player);
  if (client == nullptr) return;
  flush(*client);
  if (!client->sees_all) --seeing_less_;

  // The last client takes its place, which the sweep may have passed already.
  flush(clients_.back());
  index_[clients_.back().player] = index_[player];
  std::swap(*client, clients_.back());
  clients_.pop_back();
  index_.erase(player);
}

std::string_view Feed::unread(const Client& client) const {
  if (!client.sees_all) return {};
  return std::string_view{log_}.substr(client.cursor - log_start_);
}

void Feed::catch_up(Client& client) {
  client.own += unread(client);
  client.cursor = log_end();
}

void Feed::publish(const world::Notice& notice) {
  using Group = world::Audience::Group;
  const auto& [group, also, except] = notice.audience;
  const auto wanted = [&except = except](PlayerId player) {
    return std::ranges::find(except, player) == except.end();
  };
  count_event(notice.event);
  event_ = ",";
  protocol::write_event(event_, notice.event);

  if (group != Group::nobody) {
    for (const auto player : except) {
      auto* client = find(player);
      if (client == nullptr) continue;
      catch_up(*client);
      client->cursor += event_.size();
    }
    log_ += event_;
    news_ = true;
  }
  if (group == Group::everyone && seeing_less_ > 0) {
    for (auto& client : clients_) {
      if (!client.sees_all && wanted(client.player)) client.own += event_;
    }
  }
  for (const auto player : also) {
    auto* client = find(player);
    if (client == nullptr || !wanted(player)) continue;
    if (client->sees_all) catch_up(*client);
    client->own += event_;
    news_ |= player != notice.asker;
  }
  empty_out(event_);
}

void Feed::flush(PlayerId player) {
  if (auto* client = find(player)) flush(*client);
}

void Feed::flush(Client& client, bool hold) {
  std::array<std::string_view, 4> parts{"[", client.own, unread(client), "]"};
  const auto bytes = parts[1].size() + parts[2].size();
  client.cursor = log_end();
  if (bytes == 0) return;
  parts[client.own.empty() ? 2 : 1].remove_prefix(1);  // The first event needs no comma.
  if (hold) {
    client.sink->hold(parts);
    holding_.push_back(client.sink);
  } else {
    client.sink->send(parts);
  }
  telemetry::observe_flush(bytes + 1);
  empty_out(client.own);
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
  if (!sweep_ && news_) {
    const bool quiet = now >= last_swept_ + interval_;
    sweep_ = {.start = now, .length = quiet ? Millis{0} : interval_};
  }
  return sweep_ ? std::optional{next_slice_due()} : std::nullopt;
}

std::optional<Time> Feed::sweep(Time now) {
  if (const auto at = due(now); !at || now < *at) return at;

  if (sweep_->next_client == 0) {
    sweep_->log_end = log_end();
    news_ = false;
  }
  const auto end = std::min(sweep_->next_client + slice(), clients_.size());
  const bool hold = clients_.size() > most_for_one_thread;
  for (auto& next = sweep_->next_client; next < end; ++next) flush(clients_[next], hold);
  if (end < clients_.size()) return next_slice_due();

  log_.erase(0, sweep_->log_end - log_start_);
  if (log_.empty()) empty_out(log_);
  log_start_ = sweep_->log_end;
  last_swept_ = now;
  sweep_.reset();
  return due(now);
}

}  // namespace plaza::rooms
