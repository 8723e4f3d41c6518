#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <unordered_map>

#include "world/crowd_planner.hpp"
#include "world/seats.hpp"

namespace plaza::world {

/// A player's next walk, with why it came about.
struct NewWalk {
  Walk walk;
  /// Whether it answers a request, whose id may still be missing.
  bool asked = false;
  RequestId re;
  /// Whether it ends where the player wanted to go.
  bool chosen = false;
  bool placed = false;
  /// What it is to use at its end, or empty. Nothing where it only mends the last walk.
  std::optional<std::string> place;
  /// It leads out of a place that is closed to the player.
  bool shows_out = false;
  /// It was planned round the others, and so spoils none of their walks.
  bool planned = false;
};

/// The request that a walk is to answer. Nothing for a walk that the room begins by itself.
using Asked = std::optional<RequestId>;

/// For a player whose socket is gone. A back end that has asked for them still waits.
inline void forget_asker(Asked& asked) {
  if (asked && !protocol::is_from_back_end(*asked)) asked->reset();
}

/// Turns clicks and edits into walks on which nobody jumps, however late a search returns.
class Walking {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// Makes a walk the player's, and tells of it.
    virtual void begin(Player& player, NewWalk next) = 0;
    /// No way was found, and whoever asked has been told.
    virtual void walk_failed(const Player& player, bool was_asked) = 0;
  };

  Walking(RoomState& state, const Spots& spots, const Seats& seats, Listener& listener)
      : state_{state}, spots_{spots}, seats_{seats}, listener_{listener} {}
  Walking(const Walking&) = delete;
  Walking& operator=(const Walking&) = delete;

  void move(Player& player, Asked asked, const protocol::Move& move);
  void approach(Player& player, Asked asked, PlayerId other);
  /// Like approach(), but if others bar the way, the wish lasts until it is forgotten.
  void pursue(Player& player, Asked asked, const Player& leader);
  /// Onto the place, or up to it where it can't be stood on.
  void use(Player& player, RequestId re, const std::string& id);
  void stop(Player& player, RequestId re);
  void put(Player& player, RequestId re, Tile tile);
  /// Gives up what is left of their last request.
  void overtake(const Player& player);

  /// Gives up their search if it was to answer a request, which the caller must then answer.
  [[nodiscard]] Asked take_request(const Player& player);

  [[nodiscard]] bool is_searching(const Player& player) const {
    return requests_.contains(player.id);
  }
  /// Whether others stand between them and where they last wanted to go.
  [[nodiscard]] bool has_wish(const Player& player) const { return planner_.has_wish(player.id); }
  void forget_wish(PlayerId player) { planner_.forget_wish(player); }
  /// The first tile of their walk from which they can turn: the end of the step in progress, or of
  /// their way out of a closed place.
  [[nodiscard]] std::size_t first_free_step(const Player& player) const;

  /// The doors on which they can't end a walk just now.
  [[nodiscard]] std::vector<Tile> full_doors(const Player& player) const;

  void searched(Player& player, std::uint64_t ticket, nav::Result result);
  /// Their Due::join has come.
  void join_path(Player& player);
  /// Their Due::halt has come.
  void halt_at_wall(Player& player);

  /// The grid or the speed has changed, within this box only. Unless it was `eased`, no way has
  /// become cheaper.
  void review(Box changed, bool eased);
  /// Likewise for one player, to whom other places are closed now.
  void review_gates(Player& player);
  /// Moves a player whose tile a new map doesn't have to the nearest one that it has.
  void place_if_walled_in(Player& player);
  /// The grid's top left corner has moved, and the players' walks with it.
  void shift(Tile by);
  /// The socket that the player's pending request came from is gone.
  void drop_answer(const Player& player);
  void remove(const Player& player);

  /// Holds the end of this walk for good, and leads others round it.
  void stand(PlayerId id, const Walk& walk);
  /// After Traffic::reset(): halts everyone, apart from one another, for review() to send them on.
  void rejoin_traffic();

 private:
  /// A goal whose path is being searched.
  struct PathRequest {
    enum class Kind { move, approach, use, detour };

    Kind kind{};
    Asked asked;
    Tile goal;
    bool nearest = false;
    std::string place;
    bool persists = false;

    // The latest search.
    Tile aim;
    int searches = 0;
    std::uint64_t ticket = 0;
    std::uint64_t easings = 0;
    std::stop_source cancel{std::nostopstate};
    Time began;
    /// How far ahead of the player it started, and when they begin the step to that tile.
    Millis lead{};
    Time joinable;
    nav::Result result;
  };

  /// A walk that an edit has spoilt, until it is replaced.
  struct Detour {
    Tile goal;
    /// The last tile before a wall.
    std::optional<std::size_t> wall;
    bool halted = false;
  };

  void start(Player& player, PathRequest request);
  void refuse(const Player& player, Asked asked, Error error);
  [[nodiscard]] std::vector<Tile> ways_to_use(const Player& player, const std::string& id) const;
  void search(const Player& player, PathRequest& request);
  void conclude(Player& player, PathRequest& request);
  void fail(Player& player, Error error);

  [[nodiscard]] bool must_yield(Tile goal, const Player& player, const PathRequest& request) const;
  [[nodiscard]] std::optional<std::span<const Tile>> rest_of(const PathRequest& request,
                                                             Tile from) const;

  void review(Player& player, Box changed);
  void show_out(Player& player);
  void start_detour(Player& player);
  void end_detour(const Player& player);
  /// The player's walk up to tile `last`, and off that tile if it is blocked or closed.
  [[nodiscard]] NewWalk halted(const Player& player, std::size_t last) const;
  /// The player on the walkable tile nearest to this one.
  [[nodiscard]] NewWalk placed(const Player& player, Tile tile) const;
  void halt(Player& player, NewWalk next);

  /// Every new walk goes through this.
  void begin(Player& player, NewWalk next);
  /// Gives `next` its way and its waits, unless it is only to be polite and that takes too long.
  [[nodiscard]] nav::Status go_round_others(Player& player, const PathRequest& request,
                                            NewWalk& next);
  void make_way_for(PlayerId id, const Walk& walk, bool leaves = false);
  /// Whether all who are in the way of this walk, from that tile on, can make way.
  [[nodiscard]] bool can_be_cleared(const Player& player, const Walk& walk, std::size_t from) const;
  /// For one whose walk has been spoilt by another's.
  void mend(Player& player);

  /// Extends `begun` to the end of a path, and sends off those who make room for that.
  [[nodiscard]] nav::Status plan_along(Walk& begun, const Player& player,
                                       std::span<const Tile> path, bool nearest);

  RoomState& state_;
  const Spots& spots_;
  const Seats& seats_;
  Listener& listener_;
  std::unordered_map<PlayerId, PathRequest> requests_;
  std::unordered_map<PlayerId, Detour> detours_;
  CrowdPlanner planner_{state_, spots_, [this](PlayerId id) { return detours_.contains(id); }};
  std::uint64_t tickets_ = 0;
  /// Counts the changes that may have made some way cheaper.
  std::uint64_t easings_ = 0;
};

}  // namespace plaza::world
