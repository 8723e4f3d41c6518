#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "host/presence.hpp"

namespace plaza::host {

/// Who is on the server, and in which room. It decides nothing: whoever calls it has checked.
/// Lives on the lobby's strand.
class Roster {
 public:
  using PresencePtr = std::shared_ptr<Presence>;

  Roster(Services& services, Rooms& rooms, const Passports& passports, PlayerId highest_player);

  /// Null if they aren't here.
  [[nodiscard]] PresencePtr find(PlayerId player) const;
  [[nodiscard]] PresencePtr find(const std::string& person) const;
  [[nodiscard]] const auto& all() const { return by_player_; }

  /// A presence that is in no room yet: call move() at once. Without a player, it gets a new one.
  [[nodiscard]] PresencePtr add(store::Person person, std::optional<PlayerId> player);
  /// Gives the presence this socket, and closes its older one. It then needs a welcome, from
  /// move() or resume().
  void connect(const PresencePtr& presence, Caller& caller, std::optional<int> sight);
  void move(const PresencePtr& presence, const std::shared_ptr<RoomEntry>& room,
            protocol::Arrival arrival, protocol::RequestId re);
  void resume(const PresencePtr& presence, protocol::RequestId re);

  /// Their socket has ended. They stay for a while, in which they may resume.
  void disconnect(const PresencePtr& presence);
  /// A socket that they still have is closed with `code`.
  void remove(const PresencePtr& presence, protocol::LeaveReason reason,
              protocol::CloseCode code = protocol::CloseCode::removed);
  /// Likewise, but stores nothing: they carry on at another node.
  void give_up(const PresencePtr& presence, protocol::LeaveReason reason, protocol::CloseCode code);

  /// Stores the person as they are now.
  void save(Presence& presence);
  void note_positions(const std::string& room, const std::vector<Whereabouts>& players);
  /// Closes all rooms and stores where everyone is, for them to resume after a restart.
  [[nodiscard]] Async<> stop();

 private:
  [[nodiscard]] Socket socket_of(const Presence& presence) const;
  void expire();
  void forget_absence(const Presence& presence);

  Services& services_;
  Rooms& rooms_;
  const Passports& passports_;
  std::int64_t last_player_;
  std::unordered_map<PlayerId, PresencePtr> by_player_;
  /// Its keys point into the presences.
  std::unordered_map<std::string_view, PresencePtr> by_person_;
  /// In order of time, with those who have come back since.
  std::deque<std::pair<Time, PlayerId>> expiring_;
  /// Those without a socket, the longest first.
  std::unordered_map<std::string, std::vector<PlayerId>> absent_by_address_;
  Timer timer_;
};

}  // namespace plaza::host
