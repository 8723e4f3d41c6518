#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "world/heard.hpp"
#include "world/walk.hpp"

namespace plaza::world {

/// Who is behind a player.
struct Identity {
  /// Lasts from visit to visit, and is never shown to other players.
  std::string person;
  std::string name;
  std::string look;
  protocol::Role role = protocol::Role::visitor;
  /// The people whom this one doesn't want to hear, sorted and each once.
  std::vector<std::string> blocked;
  /// Folded and sorted.
  std::vector<std::string> tags;
  /// Whether others may follow them.
  bool findable = true;
  bool takes_calls = false;
  Time muted_until;

  [[nodiscard]] bool blocks(const std::string& other) const {
    return std::ranges::binary_search(blocked, other);
  }
};

/// What back ends have set for a player.
struct GameState {
  protocol::Data data;
  protocol::Data secret;
  std::vector<std::string> lent_tags;
  std::optional<double> speed;
  bool frozen = false;
};

struct Player {
  PlayerId id{};
  Identity identity;
  Walk walk;
  /// Where they look, if the walk ends on a seat that is theirs.
  std::optional<Tile> sits;
  Heard heard;
  /// The tiles of the places that are closed to them.
  std::vector<nav::TileSet> closed;
  /// Until then, their walk leads out of such a place, and they can't turn.
  Time shown_out_by;
  /// One who has been through many doors waits on the next until then.
  Time doors_open_at;
  /// Whether their walk ends where they wanted to go.
  bool chose_walk = false;
  /// The place that they are walking to, if any.
  std::string will_use;

  bool is_character = false;
  GameState game;

  [[nodiscard]] Clearance clearance() const {
    return {identity.role, identity.tags, game.lent_tags};
  }

  /// The tile that they stand on, or have just left.
  [[nodiscard]] Tile tile(Time now) const { return walk.tile(walk.behind(now)); }

  [[nodiscard]] protocol::Walk walk_on_wire() const {
    auto sent = walk.on_wire();
    sent.sits = sits;
    return sent;
  }

  /// Leaves out what most players have in common, since a welcome lists thousands.
  [[nodiscard]] protocol::Player on_wire() const {
    protocol::Player sent{.id = id,
                          .name = identity.name,
                          .walk = walk_on_wire(),
                          .npc = is_character,
                          .data = game.data,
                          .speed = game.speed,
                          .frozen = game.frozen,
                          .voice = identity.takes_calls};
    if (!identity.look.empty()) sent.look = identity.look;
    if (identity.role != protocol::Role::visitor) sent.role = identity.role;
    return sent;
  }
};

}  // namespace plaza::world
