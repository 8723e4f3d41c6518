#pragma once

#include "host/moderation.hpp"

namespace plaza::host {

/// The requests by which a player deals with other people, wherever those are. On success the
/// answer is on its way. Lives on the lobby's strand.
class Social {
 public:
  Social(Services& services, Roster& roster, Moderation& moderation)
      : services_{services}, roster_{roster}, moderation_{moderation} {}

  /// Whether the player may make this request now, going by mutes and their rates.
  [[nodiscard]] Outcome<> check_voice(Presence& player, const protocol::RequestBody& request) const;

  using Re = protocol::RequestId;
  [[nodiscard]] Outcome<> whisper(Presence& player, Re re, const protocol::Whisper& whisper);
  [[nodiscard]] Outcome<> change_profile(Presence& player, Re re, const protocol::Profile& profile);
  /// `far` stands in for one who is on another node.
  [[nodiscard]] Outcome<> block(Presence& player, Re re, const protocol::Block& block,
                                const Roster::PresencePtr& far = {});
  [[nodiscard]] Async<Outcome<>> report(Presence& player, Re re, const protocol::Report& report,
                                        Roster::PresencePtr far = {});
  [[nodiscard]] Async<Outcome<>> moderate(Presence& player, Re re, const protocol::Moderate& act);

 private:
  [[nodiscard]] Outcome<Roster::PresencePtr> someone_else(const Presence& player,
                                                          PlayerId other) const;

  Services& services_;
  Roster& roster_;
  Moderation& moderation_;
};

}  // namespace plaza::host
