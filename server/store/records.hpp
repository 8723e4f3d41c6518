#pragma once

// What is stored. Tiles are in Tiled's own coordinates, which stay put when an infinite map grows.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/types.hpp"

namespace plaza::store {

using protocol::Role;
using protocol::Tile;
using protocol::Time;
using TextByKey = std::map<std::string, std::string, std::less<>>;

struct TileEdit {
  Tile at;
  std::optional<bool> blocked;
  std::optional<double> cost;
  std::optional<std::string> furniture;

  friend bool operator==(const TileEdit&, const TileEdit&) = default;
};

struct Upload {
  /// Which of the files is the map.
  std::string map;
  /// Bytes by name.
  TextByKey files;

  friend bool operator==(const Upload&, const Upload&) = default;
};

/// A person's id is one of these, followed by a random word or by the subject of their JWT.
inline constexpr std::string_view guest_prefix = "guest:";
inline constexpr std::string_view member_prefix = "member:";

struct Person {
  std::string id;
  std::string name;
  std::string look;
  /// Granted by an admin. A member's token may carry a higher one.
  Role role = Role::visitor;
  /// Where they were last.
  std::string room;
  std::optional<Tile> at;
  /// The ids of the people whom they have blocked.
  std::vector<std::string> blocked;
  Time seen;
  /// The player that they can resume as; none once they have left.
  std::optional<protocol::PlayerId> player;

  friend bool operator==(const Person&, const Person&) = default;
};

struct ChatLine {
  std::string room;
  std::string person;
  std::string name;
  std::string text;
  Time at;

  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

enum class SanctionKind { mute, ban };
constexpr auto names(SanctionKind /*tag*/) {
  return std::to_array<std::string_view>({"mute", "ban"});
}

struct Sanction {
  std::string person;
  std::string name;
  SanctionKind kind{};
  std::string reason;
  Time since;
  /// None: for good.
  std::optional<Time> until;
  /// Guests from this network address are banned too.
  std::optional<std::string> address;

  friend bool operator==(const Sanction&, const Sanction&) = default;
};

struct Report {
  std::int64_t id = 0;
  Time at;
  std::string room;
  std::string reporter;
  std::string reporter_name;
  std::string person;
  std::string name;
  std::string reason;
  /// What the reporter had lately heard from that person.
  std::vector<std::string> lines;
  bool resolved = false;

  friend bool operator==(const Report&, const Report&) = default;
};

struct AuditEntry {
  std::int64_t id = 0;
  Time at;
  std::string actor;
  std::string actor_name;
  std::string action;
  /// A person's or a room's id.
  std::string target;
  std::string target_name;
  std::string detail;

  friend bool operator==(const AuditEntry&, const AuditEntry&) = default;
};

}  // namespace plaza::store
