#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "core/client.hpp"
#include "core/time.hpp"
#include "world/effects.hpp"

namespace plaza::rooms {

/// Sends one event at once, apart from any room's order.
void send_event(ClientSink& sink, const protocol::Event& event);

/// Gets a room's events to its clients, in one order and in few writes.
///
/// An event is serialised once, onto a shared log in which each client has a cursor. A sweep
/// sends each client all that it lacks, as one frame. The first sweep after a quiet spell goes at
/// once; later ones are spread over the interval, so that no click waits behind a thousand writes.
class Feed {
 public:
  explicit Feed(Millis interval) : interval_{interval} {}

  /// The client gets what is published from now on. Replaces the player's earlier sink.
  void subscribe(PlayerId player, std::shared_ptr<ClientSink> sink, bool sees_all);
  /// Sends what the client still lacks, and lets it go.
  void unsubscribe(PlayerId player);

  void publish(const world::Notice& notice);
  /// Sends this client what it lacks, now.
  void flush(PlayerId player);
  /// When to call sweep(); nothing when all is sent. Ask after publishing.
  [[nodiscard]] std::optional<Time> due(Time now);
  /// Sends to the next few clients, if they are due. Returns what due() would.
  std::optional<Time> sweep(Time now);
  /// The writes of a very large room would fill its thread, so there a sweep only has the sinks
  /// hold their frames. Release these on another thread.
  [[nodiscard]] std::vector<std::shared_ptr<ClientSink>> take_holding() {
    return std::exchange(holding_, {});
  }

 private:
  struct Client {
    PlayerId player{};
    std::shared_ptr<ClientSink> sink;
    /// Whether it reads the log. Otherwise all its events are copied to `own`.
    bool sees_all = true;
    /// Counts from the first byte that was ever logged.
    std::size_t cursor = 0;
    /// Events that come before those at the cursor.
    std::string own;
  };

  struct Sweep {
    Time start;
    Millis length{};
    std::size_t next_client = 0;
    /// The log's end at the first write: when the sweep is over, everyone has got this far.
    std::size_t log_end = 0;
  };

  [[nodiscard]] Client* find(PlayerId player);
  [[nodiscard]] std::size_t log_end() const { return log_start_ + log_.size(); }
  [[nodiscard]] std::string_view unread(const Client& client) const;
  /// Moves the client's unread part of the log into its own events.
  void catch_up(Client& client);
  void flush(Client& client, bool hold = false);
  [[nodiscard]] std::size_t slice() const;
  [[nodiscard]] Time next_slice_due() const;

  Millis interval_;
  std::vector<Client> clients_;
  boost::unordered_flat_map<PlayerId, std::size_t> index_;
  std::size_t seeing_less_ = 0;
  std::vector<std::shared_ptr<ClientSink>> holding_;

  /// Events as JSON, each after a comma.
  std::string log_;
  std::size_t log_start_ = 0;
  std::string event_;

  std::optional<Sweep> sweep_;
  Time last_swept_ = Time::min();
  /// Whether something was published that the current sweep may not bring to all.
  bool news_ = false;
};

}  // namespace plaza::rooms
