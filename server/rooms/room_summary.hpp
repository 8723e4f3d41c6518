#pragma once

#include <memory>
#include <string>

#include "core/ids.hpp"
#include "settings/settings.hpp"
#include "store/records.hpp"

namespace plaza::rooms {

/// What a room is found, owned and stored by. Ids that differ only in letter case, or in how their
/// accents are encoded, name the same room.
[[nodiscard]] std::string room_key(std::string_view id);

/// What is known of a room even while its map isn't loaded: enough to list it, and to guard it.
struct RoomSummary {
  RoomRef ref;
  /// As its file or its uploader spells it.
  std::string id;
  std::string name;
  /// For searching.
  std::string folded_name;
  std::size_t capacity = 0;
  bool uploaded = false;
  bool listed = true;
  /// False once its map has turned out unreadable, or to leave a newcomer no step to take.
  bool walkable = true;
  settings::Access access{};
  /// Plain or hashed. Empty where the room has none.
  std::string password;
  /// What the password earns. It is the same on every node, and fits no other room or password.
  std::string password_key;
  /// A tag or a role, folded; or empty.
  std::string requirement;
  bool is_template = false;
  bool overflow = false;
  bool controlled = false;
  /// It is a template alone, and no room.
  bool is_shipped = false;
  std::optional<store::Copy> copy;
  /// The keys of the rooms that the host's doors there name, whether or not those exist.
  std::vector<std::string> doors_to;
  /// A copy's template, whose lock holds for it too. The catalogue sets it, unless that is gone.
  std::shared_ptr<const RoomSummary> original;

  [[nodiscard]] bool is_owned_by(std::string_view person) const {
    return copy && !person.empty() && copy->owner == person;
  }
  [[nodiscard]] bool is_overflow() const {
    return copy && copy->kind == store::Copy::Kind::overflow;
  }
  /// The room that a host knows it as.
  [[nodiscard]] const RoomSummary& stands_for() const {
    return is_overflow() && original ? *original : *this;
  }
  [[nodiscard]] bool is_temporary() const {
    return copy && copy->kind >= store::Copy::Kind::temporary;
  }
};
using SummaryPtr = std::shared_ptr<const RoomSummary>;

[[nodiscard]] SummaryPtr summarize(std::string id, std::int64_t incarnation,
                                   const settings::RoomSettings& settings, bool uploaded,
                                   std::vector<std::string> doors_to, bool walkable = true,
                                   std::optional<store::Copy> copy = {});

}  // namespace plaza::rooms
