#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "core/client.hpp"
#include "core/time.hpp"
#include "rooms/event_log.hpp"
#include "world/effects.hpp"

namespace plaza::rooms {

/// Gets a room's events to its clients, in one order and in few writes.
///
/// An event is written once for each encoding, onto a shared log in which each client has a
/// cursor. A sweep sends each client all that it lacks, as one frame. The first sweep after a quiet
/// spell goes at once; later ones are spread over the interval, so that no click waits behind a
/// thousand writes. Clients at which nobody is looking are left out of most sweeps.
class Feed {
 public:
  /// How long events other than talk wait for a client at which nobody is looking.
  static constexpr Millis unwatched_interval{1000};

  explicit Feed(Millis interval) : interval_{interval} {}

  /// The client gets what is published from now on. Replaces the player's earlier sink.
  void subscribe(PlayerId player, std::shared_ptr<ClientSink> sink, Delivery delivery,
                 bool sees_all);
  /// Sends what the client still lacks, and lets it go.
  void unsubscribe(PlayerId player);
  void set_looking(PlayerId player, bool looking);
  /// Walks at this speed take the fewest bytes.
  void expect_speed(double tiles_a_second);

  void publish(const world::Notice& notice, Time now);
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
  /// One line of the cache.
  struct alignas(64) Client {
    PlayerId player{};
    std::shared_ptr<ClientSink> sink;
    /// Events that come before those at the cursor.
    std::string own;
    EventLog::Offset cursor = 0;
    Delivery delivery;
    /// Whether it reads the log. Otherwise all its events are copied to `own`.
    bool sees_all = true;
    /// Whether `own` has talk, which doesn't wait for anyone to look.
    bool has_talk = false;
  };

  struct Sweep {
    Time start;
    Millis length{};
    std::size_t next_client = 0;
    /// Whether it takes in those at which nobody is looking.
    bool is_full = false;
    /// Each log's end at the first write: when a full sweep is over, everyone has got this far.
    std::array<EventLog::Offset, encoding_count> log_ends{};
  };

  [[nodiscard]] Client* find(PlayerId player);
  /// The clients of those who have one, on their way into the cache.
  [[nodiscard]] std::span<Client* const> gather(std::span<const PlayerId> players);
  [[nodiscard]] EventLog& log_of(const Client& client);
  void count(const Client& client, int more);
  /// Keeps the compact wire's clock near the present, and its speed the room's.
  void renew_basis(Time now);
  void add_to_logs(EncodedEvent& event, const std::vector<PlayerId>& except);
  /// Sends a large event at once, as bytes that slow clients share.
  void send_to_all(const protocol::Event& event);
  /// Moves the client's unread part of the log into its own events.
  void catch_up(Client& client);
  void flush(Client& client, bool hold = false);
  [[nodiscard]] bool is_full_sweep_due(Time now) const {
    return full_sweep_due_ && *full_sweep_due_ <= now;
  }
  void begin_sweep(Time now);
  void end_sweep(Time now);
  [[nodiscard]] std::size_t slice() const;
  [[nodiscard]] Time next_slice_due() const;

  Millis interval_;
  std::vector<Client> clients_;
  boost::unordered_flat_map<PlayerId, std::size_t> index_;
  std::vector<Client*> gathered_;
  int seeing_less_ = 0;
  int unwatched_ = 0;
  std::vector<std::shared_ptr<ClientSink>> holding_;

  std::array<EventLog, encoding_count> logs_;
  EncodedEvent event_;
  protocol::CompactBasis basis_;
  /// For the next basis.
  std::int64_t speed_ = basis_.speed;

  std::optional<Sweep> sweep_;
  Time last_swept_ = Time::min();
  /// Whether something was published that the current sweep may not bring to all.
  bool news_ = false;
  /// When a sweep must next be a full one.
  std::optional<Time> full_sweep_due_;
};

}  // namespace plaza::rooms
