#pragma once

#include <functional>
#include <unordered_map>

#include "world/sidings.hpp"
#include "world/spots.hpp"

namespace plaza::world {

/// Plans walks round the others, and who must make room for them. It begins none of those.
class CrowdPlanner {
 public:
  /// What another must do for a walk's sake.
  struct Accord {
    PlayerId player{};
    Walk walk;
    /// Whether it leads toward where they wished to go, and not only aside.
    bool chosen = false;
    bool fulfils_wish = false;
    std::string place;
  };

  struct Proposal {
    nav::Status status = nav::Status::no_path;
    Walk walk;
    std::vector<Accord> accords;
  };

  /// A goal that others have kept a player from, by standing in the way.
  struct Wish {
    /// As if they were alone.
    std::vector<Tile> path;
    bool nearest = false;
    std::string place;
    /// Otherwise it lapses after some seconds.
    bool persists = false;
    Time until;
  };

  CrowdPlanner(RoomState& state, const Spots& spots, std::function<bool(PlayerId)> is_on_detour)
      : state_{state}, spots_{spots}, is_on_detour_{std::move(is_on_detour)} {}

  /// Extends `begun` to the end of a path. Those who plug it, or want past the other way, make room
  /// if that gets the player further.
  [[nodiscard]] Proposal propose(const Walk& begun, const Player& player,
                                 std::span<const Tile> path, bool nearest);

  void remember_wish(const Player& player, Wish wish);
  [[nodiscard]] bool has_wish(PlayerId player) const { return wishes_.contains(player); }
  void forget_wish(PlayerId player) { wishes_.erase(player); }
  void forget_all_wishes() { wishes_.clear(); }

 private:
  /// One of two who pass each other.
  struct Party {
    const Player& player;
    Traffic::Aim aim;
    /// What can't be changed any more.
    Walk begun;
    Walk walk;
  };

  [[nodiscard]] nav::Status plan(Walk& begun, const Player& player, const Traffic::Aim& aim) const;
  [[nodiscard]] static double shortfall(const Walk& walk, Tile goal);
  [[nodiscard]] bool can_be_moved(const Player& player) const;
  /// The tiles of the path that are others' spots.
  [[nodiscard]] std::vector<Tile> spots_on(std::span<const Tile> path, const Player& player) const;

  /// Those who stand on a threshold of the path, and can be moved.
  [[nodiscard]] std::vector<PlayerId> plugs_of(std::span<const Tile> path,
                                               const Player& player) const;
  /// With `backs_off`, the player makes room for the plugs first.
  [[nodiscard]] std::optional<Proposal> try_clearing(const Walk& begun, const Player& player,
                                                     std::span<const Tile> path, bool nearest,
                                                     bool backs_off);

  /// The first on the path who wants past this player, if any.
  [[nodiscard]] const Player* oncoming(const Walk& begun, const Player& player,
                                       std::span<const Tile> path);
  /// The path leads from the first over the last.
  [[nodiscard]] std::optional<Siding> siding_for(const Party& first, const Party& last,
                                                 std::span<const Tile> path) const;
  [[nodiscard]] bool plan_passing(Party& passer, Party& waiter, const Siding& siding);
  /// It succeeds only if the other gets further too.
  [[nodiscard]] std::optional<Proposal> try_passing(const Walk& begun, const Player& player,
                                                    std::span<const Tile> path, bool nearest);

  RoomState& state_;
  const Spots& spots_;
  std::function<bool(PlayerId)> is_on_detour_;
  std::unordered_map<PlayerId, Wish> wishes_;
};

}  // namespace plaza::world
