#pragma once

#include <map>
#include <span>

#include "plaza/nav/tile_set.hpp"
#include "protocol/place.hpp"

namespace plaza::world {

/// What opens closed places and rooms.
struct Clearance {
  protocol::Role role = protocol::Role::visitor;
  /// Folded and sorted.
  std::span<const std::string> tags;
  /// Likewise, those from the room's back end.
  std::span<const std::string> lent_tags;

  /// A requirement, folded, is a tag or the least role. Moderators meet all.
  [[nodiscard]] bool meets(const std::string& requirement) const;
};

/// A room's places, and who may know of and enter each. Immutable.
class Places {
 public:
  struct Limit {
    std::size_t capacity = 0;
    nav::TileSet tiles;
    std::vector<nav::Rectangle> rectangles;
  };

  Places() = default;
  explicit Places(std::vector<protocol::Place> places);

  /// In the order of their ids.
  [[nodiscard]] const std::vector<protocol::Place>& all() const { return all_; }
  /// Null if there is none.
  [[nodiscard]] const protocol::Place* find(std::string_view id) const;

  /// The tiles that are walls to someone.
  [[nodiscard]] std::vector<nav::TileSet> closed_to(Clearance who) const;
  /// A place that lies wholly inside a closed one is as closed as that.
  [[nodiscard]] bool is_open_to(const protocol::Place& place, Clearance who) const;
  [[nodiscard]] static bool is_shown_to(const protocol::Place& place, Clearance who);
  /// What someone is told of one of these places: nothing of a hidden one, and of a closed one only
  /// where it is and what it needs.
  [[nodiscard]] std::optional<protocol::Place> view_of(const protocol::Place& place,
                                                       Clearance who) const;

  /// The tiles that have each requirement.
  [[nodiscard]] const auto& gates() const { return gates_; }
  [[nodiscard]] const std::vector<Limit>& limits() const { return limits_; }
  [[nodiscard]] bool is_stage(nav::Tile tile) const { return stage_.contains(tile); }
  /// Empty outside all meetings.
  [[nodiscard]] std::string_view meeting_at(nav::Tile tile) const;

 private:
  std::vector<protocol::Place> all_;
  std::map<std::string, nav::TileSet> gates_;
  std::vector<Limit> limits_;
  nav::TileSet stage_;
  /// Indices, the smallest place first, so that a table in a hall has a meeting of its own.
  std::vector<std::size_t> meetings_;
};

}  // namespace plaza::world
