#pragma once

#include <map>
#include <set>

#include "world/journey.hpp"
#include "world/walking.hpp"

namespace plaza::world {

/// Takes players through doors to a tile of any room, or after another player. A room knows only
/// its own leg: it asks for that when the player comes in, and again every so often.
class Journeys {
 public:
  Journeys(RoomState& state, Walking& walking) : state_{state}, walking_{walking} {}

  void go(Player& player, RequestId re, const protocol::Move& move);
  void follow(Player& player, RequestId re, PlayerId leader);
  /// For one who has come through a door on their way.
  void carry_on(const Player& player, Journey journey);
  /// Ends any journey, since the player wants something else.
  void cancel(const Player& player);
  /// Has them stop following this leader, if they still do.
  void release(PlayerId follower, PlayerId leader);
  /// Gives the journey of one who is leaving.
  std::optional<Journey> remove(const Player& player, protocol::LeaveReason reason);
  /// The socket that an unanswered request came from is gone.
  void drop_answer(const Player& player);

  void routed(Player& player, std::uint64_t ticket, const Result<Leg>& leg);
  void door_refused(const Player& player, const std::string& room);
  /// Their Due::journey has come.
  void reconsider(Player& player);
  /// This player has a new walk, has come in, or has changed whom they let follow.
  void alert_followers(const Player& leader);
  /// Someone has given up their spot, which may have barred a follower's way.
  void tile_freed();
  /// A way that was being searched for them can't be had.
  void walk_failed(const Player& player, bool was_asked);
  /// Other places are open to the player now.
  void replan(const Player& player);
  /// The room's walls, doors or gates have changed.
  void review();

 private:
  struct Trip {
    Journey journey;
    /// The request that began it, until that is handed to a walk.
    std::optional<RequestId> unanswered;
    std::uint64_t ticket = 0;
    Leg leg;
    /// Where the leader was heading when they were last walked up to.
    std::optional<Tile> leaders_goal;
    Time last_try;
    /// Tries in a row that came to nothing.
    int misses = 0;
  };

  void begin(Player& player, Trip trip);
  void ask_the_way(const Player& player, Trip& trip, std::optional<Tile> leaders_goal = {});
  void pursue(Player& player, Trip& trip, const Player& leader);
  void miss(const Player& player, Trip& trip, const Error& error);
  void end(const Player& player, protocol::Unfollowed::Reason reason, const Error& error);
  std::optional<Trip> take(PlayerId player);
  /// For its next walk to answer, even if that overtakes the search for its first.
  [[nodiscard]] Asked take_request(const Player& player, Trip& trip);
  void reconsider_in(const Player& player, Millis delay);

  RoomState& state_;
  Walking& walking_;
  std::unordered_map<PlayerId, Trip> trips_;
  std::multimap<PlayerId, PlayerId> followers_;
  /// Followers who have set out since a tile was last freed.
  std::set<PlayerId> maybe_held_up_;
  /// Those for whom a question is out. However fast they click, there is one at most.
  std::unordered_map<PlayerId, std::uint64_t> questions_;
  std::uint64_t tickets_ = 0;
};

}  // namespace plaza::world
