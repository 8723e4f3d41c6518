#pragma once

// The two things of a person that a click needs, so that it never waits for their owner.

#include <mutex>

#include "identity/rate_limits.hpp"
#include "placement/socket_table.hpp"
#include "rooms/room_actor.hpp"

namespace plaza::people {

/// What a person may send just now. Their owner keeps it up to date. Safe from any thread.
class Standing {
 public:
  explicit Standing(const settings::Limits& limits) : limits_{limits} {}

  /// Counts the request against the person's rates, if their role and any mute allow it.
  [[nodiscard]] Result<> permit(const protocol::RequestTraits& traits, Time now,
                                std::size_t bytes = 0);
  /// When they may next change rooms.
  [[nodiscard]] Time next_visit(Time now);
  void update(protocol::Role role, const store::Sanction* mute);

  [[nodiscard]] identity::Allowance allowance();
  void set_allowance(const identity::Allowance& allowance);

 private:
  const settings::Limits& limits_;
  std::mutex mutex_;
  identity::Allowance allowance_;
  protocol::Role role_{};
  std::unique_ptr<const store::Sanction> mute_;
};

/// Takes one socket's requests to its player's room. Between two rooms it holds them back, so they
/// stay in order. Safe from any thread.
class PlayerLink final : public placement::Route {
 public:
  using OnHangUp = std::function<void(bool goodbye)>;

  /// It starts between rooms.
  PlayerLink(const runtime::Runtime& clock, PlayerId player, std::shared_ptr<Standing> standing,
             std::shared_ptr<ClientSink> its_sink, OnHangUp on_hang_up)
      : sink{std::move(its_sink)},
        clock_{clock},
        player_{player},
        standing_{std::move(standing)},
        on_hang_up_{std::move(on_hang_up)} {}

  void submit(protocol::RequestId re, protocol::RoomRequest request) override;
  void hang_up(bool goodbye) override { on_hang_up_(goodbye); }

  /// Null for between rooms. Nothing reaches the earlier room after this.
  void direct_to(std::shared_ptr<rooms::RoomActor> room);
  /// The player is no longer here, or no longer this socket's. Requests are answered `superseded`.
  void end();

  const std::shared_ptr<ClientSink> sink;

 private:
  void pass_on(rooms::command::Request request);

  const runtime::Runtime& clock_;
  const PlayerId player_;
  const std::shared_ptr<Standing> standing_;
  const OnHangUp on_hang_up_;

  std::mutex mutex_;
  std::shared_ptr<rooms::RoomActor> room_;
  std::vector<rooms::command::Request> held_;
  bool ended_ = false;
};

}  // namespace plaza::people
