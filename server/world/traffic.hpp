#pragma once

#include "plaza/nav/crowd.hpp"
#include "world/player.hpp"

namespace plaza::world {

/// The walks that have been promised, in a room whose players go round each other. In any other it
/// does nothing, and everything fits.
class Traffic {
 public:
  /// How long a door is held for one who arrives on it, and will be gone by then.
  static constexpr Millis door_stay{400};
  /// One who is still there after this counts as staying. It is early enough for clients to hear of
  /// that before the next one steps onto the door.
  static constexpr Millis overstay = door_stay * 3 / 4;

  /// Forgets all walks.
  void reset(const Plan& plan, const nav::Grid& grid);
  void use_doors_of(const Plan& plan);

  [[nodiscard]] bool is_on() const { return reservations_.has_value(); }
  [[nodiscard]] bool is_solid() const { return crowd_ == Crowd::solid; }

  /// Its end is held for good, unless the player `leaves` there.
  void reserve(PlayerId player, const Walk& walk, Time now, bool leaves = false);
  void release(PlayerId player);

  /// Walks that are reserved only while it lives.
  class Trial {
   public:
    Trial(Traffic& traffic, Time now) : traffic_{traffic}, now_{now} {}
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    void reserve(PlayerId player, const Walk& walk, bool leaves = false);

   private:
    Traffic& traffic_;
    Time now_;
    std::map<nav::AgentId, nav::Plan> promised_;
  };

  /// A door, an entry or the spawn, which nobody may plug.
  [[nodiscard]] bool is_threshold(Tile tile) const { return thresholds_.contains(tile); }

  /// Whether the walk from its tile `from` on keeps clear of all who stand, and of every step that
  /// is in progress. Others' later steps can still be changed.
  [[nodiscard]] bool fits(PlayerId player, const Walk& walk, std::size_t from, Time now) const;
  /// Those whose walks clash with the rest of this one.
  [[nodiscard]] std::vector<PlayerId> clashes(PlayerId player, const Walk& walk, Time now,
                                              bool leaves = false) const;

  /// Whether another's walk leads over the tile on which this one ends, after that.
  [[nodiscard]] bool is_wanted_later(PlayerId player, const Walk& walk) const;

  struct Aim {
    Tile to;
    bool nearest = false;
    /// More tiles on which a walk to the nearest mustn't end.
    nav::TileSet avoid;
  };
  /// Extends `begun` so that it arrives as early as the others allow. It searches on the caller's
  /// thread, within a budget, so its result is never out of date.
  [[nodiscard]] nav::Status extend(Walk& begun, const Player& player, const Aim& aim,
                                   const nav::Snapshot& snapshot, const Rules& rules,
                                   Time now) const;

 private:
  Crowd crowd_ = Crowd::pass;
  std::optional<nav::Reservations> reservations_;
  nav::TileSet doors_;
  nav::TileSet thresholds_;
};

}  // namespace plaza::world
