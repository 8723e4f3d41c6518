#pragma once

#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "host/feed.hpp"
#include "host/layout.hpp"
#include "host/services.hpp"
#include "host/walkers.hpp"
#include "world/room.hpp"

namespace plaza::host {

/// A player's socket, with the secrets that each welcome to it carries.
struct Socket {
  std::shared_ptr<Link> link;
  std::string resume;
  std::optional<std::string> token;
};

struct Whereabouts {
  PlayerId player{};
  /// In Tiled's own coordinates.
  Tile tile;
};

/// What rooms tell the lobby, on the lobby's strand.
struct RoomReports {
  std::function<void(const std::string& room, const world::DoorReached&)> door_reached;
  /// Every few seconds, of those who have walked.
  std::function<void(const std::string& room, const std::vector<Whereabouts>&)> moved;
};

/// Runs a room's rules on a strand of its own, and carries out their effects. Apart from post()
/// and strand(), call it on that strand only.
class LiveRoom : public std::enable_shared_from_this<LiveRoom> {
 public:
  LiveRoom(Services& services, const RoomReports& reports, std::shared_ptr<const Layout> layout,
           std::vector<world::Remark> history);

  void post(std::function<void(LiveRoom&)> task);
  [[nodiscard]] Runner& strand() { return strand_; }

  /// Returns where they arrived, in Tiled's own coordinates. The socket's link may be null.
  Tile enter(world::Newcomer newcomer, Socket socket, protocol::RequestId re);
  void resume(PlayerId player, std::optional<int> sight, Socket socket, protocol::RequestId re);
  /// The player's socket has ended, but they stay.
  void disconnect(PlayerId player);
  /// Returns where they were, likewise; nothing if the room has closed.
  std::optional<Tile> leave(PlayerId player, protocol::LeaveReason reason);

  /// Carries out what a change of the rules' state brings about.
  void apply(const std::function<world::Effects(world::Room&, Time)>& change);
  /// Puts an event from outside the rules into the room's order.
  void publish(world::Notice notice);

  void edit(std::shared_ptr<const Layout> layout, std::vector<protocol::EditedTile> tiles);
  /// Another map, or other settings.
  void rebuild(std::shared_ptr<const Layout> layout);
  /// The same grid, with more tables.
  void use_tables(std::shared_ptr<const Layout> layout);

  /// Sends what is left and sets no more timers. Returns where everyone is.
  std::vector<Whereabouts> close();

  [[nodiscard]] const world::Room& rules() const { return room_; }

 private:
  void carry_out(world::Effects effects);
  void start_search(world::SearchJob job);
  void welcome(PlayerId player, protocol::RequestId re);
  void wake();
  void schedule();
  void report(Time time);
  [[nodiscard]] Whereabouts whereabouts_of(const world::Player& player) const;

  Services& services_;
  const RoomReports& reports_;
  Strand strand_;
  /// Writes what the feed's links hold.
  Strand writer_;
  Timer timer_;
  std::shared_ptr<const Layout> layout_;
  world::Room room_;
  Feed feed_;
  std::unordered_map<PlayerId, Socket> sockets_;
  std::shared_ptr<SearchPool::Queue> searches_ = std::make_shared<SearchPool::Queue>();

  std::optional<Time> wakes_at_;
  Walkers walkers_;
  bool closed_ = false;
};

}  // namespace plaza::host
